package io.winnow.benchmarks;

import boofcv.alg.filter.blur.BlurImageOps;
import boofcv.concurrency.BoofConcurrency;
import boofcv.struct.image.GrayF32;
import io.winnow.Column;
import java.util.List;
import java.util.stream.Stream;
import nu.pattern.OpenCV;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgproc.Imgproc;

/** The median filters on the CPU. Every side writes to an image that it already has. */
final class CpuMedians {
    private static final Data IMAGE = GpuWorkloads.IMAGE;

    private CpuMedians() {}

    static Stream<Case> c7(int threads) {
        return Stream.of(3, 5)
                .map(side -> median(
                        "C7",
                        IMAGE,
                        side,
                        threads,
                        List.of(
                                new Peer(
                                        "OpenCV medianBlur",
                                        true,
                                        new Peer.InJvm(
                                                Pace.CPU, "nu.pattern.OpenCV", () -> OpenCv.median(side, threads))),
                                Peer.python(
                                        "OpenCV medianBlur, from Python",
                                        "opencv_median",
                                        IMAGE,
                                        IMAGE.shape().columns(),
                                        side,
                                        threads))));
    }

    static Stream<Case> c8(int threads) {
        Peer boofCv = new Peer(
                "BoofCV median",
                true,
                new Peer.InJvm(Pace.SLOW, "boofcv.alg.filter.blur.BlurImageOps", () -> BoofCv.median(9, threads)));
        return Stream.of(median("C8", IMAGE, 9, threads, CpuWorkloads.peers(threads, boofCv, sciPy(IMAGE, 9))));
    }

    private static Peer sciPy(Data image, int side) {
        return Peer.python(
                "SciPy median_filter", "scipy_median", image, image.shape().columns(), side);
    }

    private static Case median(String id, Data image, int side, int threads, List<Peer> peers) {
        String name = "%1$dx%1$d median of %2$dx%3$d floats"
                .formatted(side, image.shape().columns(), image.shape().rows());
        return new Case(
                id,
                name,
                threads,
                2 * image.byteSize(),
                Pace.CPU,
                () -> Compiled.on(CpuWorkloads.cpu(threads), List.of(image), GpuWorkloads.median(side))
                        .checkedBy(out -> Checksum.ofInterior(out[0], side)),
                peers);
    }

    private static long checksum(float[] pixels, int side) {
        return Checksum.ofInterior(Column.of(pixels).reshape(IMAGE.shape()), side);
    }

    /** A class of its own, so that the others load without the library. */
    private static final class OpenCv {
        static Contender median(int side, int threads) {
            OpenCV.loadLocally();
            Core.setNumThreads(threads);
            float[] pixels = IMAGE.toArray(float[].class);
            Mat image = new Mat(IMAGE.shape().rows(), IMAGE.shape().columns(), CvType.CV_32F);
            image.put(0, 0, pixels);
            Mat out = image.clone();
            return Contender.of(() -> Imgproc.medianBlur(image, out, side), () -> {
                out.get(0, 0, pixels);
                return checksum(pixels, side);
            });
        }
    }

    private static final class BoofCv {
        static Contender median(int side, int threads) {
            BoofConcurrency.setMaxThreads(threads);
            GrayF32 image = new GrayF32(IMAGE.shape().columns(), IMAGE.shape().rows());
            image.setData(IMAGE.toArray(float[].class));
            GrayF32 out = image.createSameShape();
            return Contender.of(
                    () -> BlurImageOps.median(image, out, side / 2, side / 2, null), () -> checksum(out.data, side));
        }
    }
}
