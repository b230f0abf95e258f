// The CUB peer: cub G1|G4 FILE RUNS. Reads keys from FILE, prints the median time of a sort on the device in
// milliseconds, and replaces FILE with the output.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cub/cub.cuh>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

static void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "cub: %s\n", cudaGetErrorString(status));
    std::exit(1);
  }
}

template <typename T>
static T* allocate(size_t count) {
  T* device;
  check(cudaMalloc(&device, count * sizeof(T)));
  return device;
}

template <typename T>
static T* upload(const std::vector<T>& host) {
  T* device = allocate<T>(host.size());
  check(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

static int* multiples(int step, int count) {
  std::vector<int> host(count);
  for (int i = 0; i < count; i++) host[i] = i * step;
  return upload(host);
}

template <typename T>
static std::vector<T> load(const char* file) {
  std::vector<T> host(std::filesystem::file_size(file) / sizeof(T));
  std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(host.data()), host.size() * sizeof(T));
  return host;
}

static void save(const char* file, const void* device, size_t bytes) {
  std::vector<char> host(bytes);
  check(cudaMemcpy(host.data(), device, bytes, cudaMemcpyDeviceToHost));
  std::ofstream(file, std::ios::binary).write(host.data(), bytes);
}

// By the wall clock and after as many runs to warm up, as Winnow is timed. The scratch is allocated beforehand.
template <typename Sort>
static void report(int runs, Sort sort) {
  size_t bytes = 0;
  check(sort(nullptr, bytes));
  void* scratch = allocate<char>(bytes);
  std::vector<double> millis;
  for (int run = -runs; run < runs; run++) {
    auto start = std::chrono::steady_clock::now();
    check(sort(scratch, bytes));
    check(cudaDeviceSynchronize());
    std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;
    if (run >= 0) millis.push_back(elapsed.count());
  }
  std::sort(millis.begin(), millis.end());
  std::printf("%f", millis[runs / 2]);
}

static void batches(const char* file, int runs) {
  std::vector<double> host = load<double>(file);
  int length = host.size(), count = length / 32;
  double *keys = upload(host), *sorted = allocate<double>(length);
  int* offsets = multiples(32, count + 1);
  report(runs, [&](void* scratch, size_t& bytes) {
    return cub::DeviceSegmentedSort::SortKeys(scratch, bytes, keys, sorted, length, count, offsets, offsets + 1);
  });
  save(file, sorted, length * sizeof(double));
}

static void argsort(const char* file, int runs) {
  std::vector<float> host = load<float>(file);
  int length = host.size();
  float *keys = upload(host), *sorted = allocate<float>(length);
  int *positions = multiples(1, length), *order = allocate<int>(length);
  report(runs, [&](void* scratch, size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, sorted, positions, order, length);
  });
  save(file, order, length * sizeof(int));
}

int main(int argc, char** argv) {
  if (argc != 4) {
    std::fprintf(stderr, "usage: cub G1|G4 FILE RUNS\n");
    return 2;
  }
  (std::string(argv[1]) == "G1" ? batches : argsort)(argv[2], std::atoi(argv[3]));
}
