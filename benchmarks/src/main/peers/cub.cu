// The CUB peers. Each line of input is a job: seconds to time it for, its name and its arguments, with tabs between.
// Each line of output is the median time in milliseconds and the checksum of the outputs, as Checksum.java defines it.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cub/cub.cuh>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <limits>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

using Words = std::vector<std::string>;
using Clock = std::chrono::steady_clock;

static void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "cub: %s\n", cudaGetErrorString(status));
    std::exit(1);
  }
}

template <typename T>
struct Array {
  size_t length;
  std::shared_ptr<T> memory;

  explicit Array(size_t length) : length(length) {
    T* device;
    check(cudaMalloc(&device, std::max<size_t>(length, 1) * sizeof(T)));
    memory.reset(device, cudaFree);
  }

  explicit Array(const std::vector<T>& host) : Array(host.size()) {
    check(cudaMemcpy(get(), host.data(), length * sizeof(T), cudaMemcpyHostToDevice));
  }

  T* get() const { return memory.get(); }
};

template <typename T>
static Array<T> load(const std::string& file) {
  std::vector<T> host(std::filesystem::file_size(file) / sizeof(T));
  std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(host.data()), host.size() * sizeof(T));
  return Array<T>(host);
}

static Array<int> multiples(int step, int count) {
  std::vector<int> host(count);
  for (int i = 0; i < count; i++) host[i] = i * step;
  return Array<int>(host);
}

static double seconds;
static double median_millis;
static uint64_t checksum;

template <typename T>
static void output(const Array<T>& array) {
  using Bits = typename cub::Traits<T>::UnsignedBits;
  std::vector<Bits> host(array.length);
  check(cudaMemcpy(host.data(), array.get(), host.size() * sizeof(T), cudaMemcpyDeviceToHost));
  checksum *= 31;
  for (uint64_t i = 0; i < host.size(); i++) checksum += host[i] * (2 * i + 1);
}

// By the wall clock and after as long again to warm up, as Winnow is timed.
template <typename Work>
static void time(Work work) {
  std::vector<double> millis;
  for (int phase = 0; phase < 2; phase++) {
    millis.clear();
    for (double total = 0; total < 1000 * seconds; total += millis.back()) {
      auto start = Clock::now();
      work();
      check(cudaGetLastError());
      check(cudaDeviceSynchronize());
      millis.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
  }
  std::sort(millis.begin(), millis.end());
  median_millis = millis[millis.size() / 2];
}

// The scratch is allocated beforehand.
template <typename Call, typename After = void (*)()>
static void time_with_scratch(Call call, After after = [] {}) {
  size_t bytes = 0;
  check(call(nullptr, bytes));
  Array<char> scratch(bytes);
  time([&] {
    check(call(scratch.get(), bytes));
    after();
  });
}

template <typename T>
static void segmented(const Array<T>& keys, const Array<int>& offsets) {
  Array<T> sorted(keys.length);
  time_with_scratch([&](void* scratch, size_t& bytes) {
    return cub::DeviceSegmentedSort::SortKeys(
        scratch, bytes, keys.get(), sorted.get(), keys.length, offsets.length - 1, offsets.get(), offsets.get() + 1);
  });
  output(sorted);
}

constexpr int BLOCK = 128;

template <typename T, int LENGTH, int THREADS>
__global__ void warp_merge_sort(const T* keys, T* sorted, int segments, T greatest) {
  constexpr int ITEMS = (LENGTH + THREADS - 1) / THREADS;
  using Sort = cub::WarpMergeSort<T, ITEMS, THREADS>;
  using Store = cub::WarpStore<T, ITEMS, cub::WARP_STORE_TRANSPOSE, THREADS>;
  __shared__ union {
    typename Sort::TempStorage sort;
    typename Store::TempStorage store;
  } shared[BLOCK / THREADS];
  int segment = (blockIdx.x * BLOCK + threadIdx.x) / THREADS;
  if (segment >= segments) return;
  T mine[ITEMS];
  cub::LoadDirectStriped<THREADS>(threadIdx.x % THREADS, keys + segment * LENGTH, mine, LENGTH, greatest);
  Sort sort(shared[threadIdx.x / THREADS].sort);
  sort.Sort(mine, [](T a, T b) { return a < b; });
  __syncwarp(sort.get_member_mask());
  Store(shared[threadIdx.x / THREADS].store).Store(sorted + segment * LENGTH, mine, LENGTH);
}

template <typename T, int LENGTH>
__global__ void block_radix_sort(const T* keys, T* sorted, int, T) {
  T mine[LENGTH / BLOCK];
  cub::LoadDirectStriped<BLOCK>(threadIdx.x, keys + blockIdx.x * LENGTH, mine);
  cub::BlockRadixSort<T, BLOCK, LENGTH / BLOCK>().SortBlockedToStriped(mine);
  cub::StoreDirectStriped<BLOCK>(threadIdx.x, sorted + blockIdx.x * LENGTH, mine);
}

// A kernel that is compiled for the one length.
template <typename T>
static void fixed(const Array<T>& keys, int length) {
  Array<T> sorted(keys.length);
  int segments = keys.length / length;
  auto launch = [&](auto kernel, int threads) {
    int blocks = (segments * threads + BLOCK - 1) / BLOCK;
    time([&] { kernel<<<blocks, BLOCK>>>(keys.get(), sorted.get(), segments, std::numeric_limits<T>::max()); });
  };
  if (length == 8) launch(warp_merge_sort<T, 8, 2>, 2);
  if (length == 32) launch(warp_merge_sort<T, 32, 4>, 4);
  if (length == 100) launch(warp_merge_sort<T, 100, 8>, 8);
  if (length == 1024) launch(block_radix_sort<T, 1024>, BLOCK);
  output(sorted);
}

template <typename T>
static void keys_only(const Words& job) {
  Array<T> keys = load<T>(job[2]);
  if (job[0] == "ragged") return segmented(keys, load<int>(job[3]));
  int length = std::stoi(job[3]);
  job[0] == "fixed" ? fixed(keys, length) : segmented(keys, multiples(length, keys.length / length + 1));
}

static void pairs(const Array<float>& keys, const Array<int>& values, int length) {
  Array<int> offsets = multiples(length, keys.length / length + 1), moved(keys.length);
  Array<float> sorted(keys.length);
  time_with_scratch([&](void* scratch, size_t& bytes) {
    return cub::DeviceSegmentedSort::StableSortPairs(scratch, bytes, keys.get(), sorted.get(), values.get(),
                                                     moved.get(), keys.length, offsets.length - 1, offsets.get(),
                                                     offsets.get() + 1);
  });
  output(sorted);
  output(moved);
}

template <typename T>
__global__ void gather(const T* source, const int* order, T* out, int length) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < length) out[i] = source[order[i]];
}

// With only keys it is an argsort. Any other files are columns of four bytes and, last, one of flags.
static void by_key(const Words& job) {
  Array<float> keys = load<float>(job[1]), sorted(keys.length);
  int length = keys.length, blocks = (length + 255) / 256;
  Array<int> positions = multiples(1, length), order(length);
  auto sort = [&](void* scratch, size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys.get(), sorted.get(), positions.get(), order.get(), length);
  };
  if (job.size() == 2) {
    time_with_scratch(sort);
    return output(order);
  }
  std::vector<Array<int>> columns, moved;
  for (size_t c = 2; c + 1 < job.size(); c++) {
    columns.push_back(load<int>(job[c]));
    moved.emplace_back(length);
  }
  Array<unsigned char> flags = load<unsigned char>(job.back()), moved_flags(length);
  time_with_scratch(sort, [&] {
    for (size_t c = 0; c < columns.size(); c++) {
      gather<<<blocks, 256>>>(columns[c].get(), order.get(), moved[c].get(), length);
    }
    gather<<<blocks, 256>>>(flags.get(), order.get(), moved_flags.get(), length);
  });
  output(sorted);
  for (auto& column : moved) output(column);
  output(moved_flags);
}

template <typename T>
static void maximum(const Array<T>& values) {
  Array<T> greatest(1);
  time_with_scratch([&](void* scratch, size_t& bytes) {
    return cub::DeviceReduce::Max(scratch, bytes, values.get(), greatest.get(), values.length);
  });
  output(greatest);
}

static void sum(const Array<int>& values, bool running) {
  Array<int64_t> sums(running ? values.length : 1);
  time_with_scratch([&](void* scratch, size_t& bytes) {
    return running ? cub::DeviceScan::InclusiveScanInit(scratch, bytes, values.get(), sums.get(),
                                                        cuda::std::plus<int64_t>(), int64_t{0}, values.length)
                   : cub::DeviceReduce::Sum(scratch, bytes, values.get(), sums.get(), values.length);
  });
  output(sums);
}

struct AboveHalf {
  __device__ bool operator()(float value) const { return value > 0.5f; }
};

// The host learns how many were kept, as Winnow's does.
static void filter(const Array<float>& values) {
  Array<float> kept(values.length);
  Array<size_t> count(1);
  time_with_scratch(
      [&](void* scratch, size_t& bytes) {
        return cub::DeviceSelect::If(scratch, bytes, values.get(), kept.get(), count.get(), values.length, AboveHalf());
      },
      [&] { check(cudaMemcpy(&kept.length, count.get(), sizeof(size_t), cudaMemcpyDeviceToHost)); });
  output(kept);
}

static void sort_longs(const Array<int64_t>& keys) {
  Array<int64_t> sorted(keys.length);
  time_with_scratch([&](void* scratch, size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, keys.get(), sorted.get(), keys.length);
  });
  output(sorted);
}

// The whole jobs that are one call in CUB, by their names in jobs.py. The type and the file of the input follow the name.
static void whole_job(const std::string& name, const std::string& type, const std::string& file) {
  if (name == "maximum") type == "INT32" ? maximum(load<int>(file)) : maximum(load<float>(file));
  else if (name == "filter") filter(load<float>(file));
  else if (name == "sort") sort_longs(load<int64_t>(file));
  else if (name == "argsort") by_key({name, file});
  else sum(load<int>(file), name == "running_sum");
}

static void copy(size_t bytes) {
  Array<char> from(bytes), to(bytes);
  time([&] { check(cudaMemcpy(to.get(), from.get(), bytes, cudaMemcpyDeviceToDevice)); });
}

static void round_trip(size_t bytes) {
  Array<char> device(bytes);
  char* host;
  check(cudaMallocHost(&host, 2 * bytes));
  time([&] {
    check(cudaMemcpy(device.get(), host, bytes, cudaMemcpyHostToDevice));
    check(cudaMemcpy(host + bytes, device.get(), bytes, cudaMemcpyDeviceToHost));
  });
  check(cudaFreeHost(host));
}

// The most that overlapping can gain on this host.
static void both_ways(size_t bytes) {
  Array<char> in(bytes), out(bytes);
  char* host;
  cudaStream_t up, down;
  check(cudaMallocHost(&host, 2 * bytes));
  check(cudaStreamCreate(&up));
  check(cudaStreamCreate(&down));
  time([&] {
    check(cudaMemcpyAsync(in.get(), host, bytes, cudaMemcpyHostToDevice, up));
    check(cudaMemcpyAsync(host + bytes, out.get(), bytes, cudaMemcpyDeviceToHost, down));
  });
  check(cudaStreamDestroy(up));
  check(cudaStreamDestroy(down));
  check(cudaFreeHost(host));
}

int main() {
  for (std::string line, word; std::getline(std::cin, line);) {
    std::istringstream words(line);
    std::getline(words, word, '\t');
    seconds = std::stod(word);
    checksum = 0;
    Words job;
    while (std::getline(words, word, '\t')) job.push_back(word);
    if (job[0] == "copy") copy(std::stoull(job[1]));
    else if (job[0] == "round-trip") round_trip(std::stoull(job[1]));
    else if (job[0] == "both-ways") both_ways(std::stoull(job[1]));
    else if (job[0] == "whole-job") whole_job(job[1], job[2], job[3]);
    else if (job[0] == "by-key") by_key(job);
    else if (job[0] == "pairs") pairs(load<float>(job[1]), load<int>(job[2]), std::stoi(job[3]));
    else if (job[1] == "FLOAT32") keys_only<float>(job);
    else keys_only<double>(job);
    std::cout << median_millis << ' ' << checksum << std::endl;
  }
}
