package io.winnow.tornado;

import io.winnow.BackendException;
import io.winnow.ColumnType;
import io.winnow.Shape;
import io.winnow.spi.Buffer;
import io.winnow.spi.Checks;
import io.winnow.spi.Elements;
import io.winnow.spi.Executable.Stage;
import io.winnow.spi.Sizes;
import io.winnow.spi.Step;
import io.winnow.tornado.kernels.ByteCasts;
import io.winnow.tornado.kernels.Casts;
import io.winnow.tornado.kernels.Control;
import io.winnow.tornado.kernels.HeadFlags;
import io.winnow.tornado.kernels.LongMoves;
import io.winnow.tornado.kernels.Segmentation;
import io.winnow.tornado.kernels.ShortCasts;
import io.winnow.tornado.kernels.Validation;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the device's stage for each primitive. */
record GpuStages(Workshop shop) {
    static final Kernel SEQUENCE = Kernel.of(Casts::sequence);

    private static final Kernel WIDEN_BYTES = Kernel.of(ByteCasts::widen);
    private static final Kernel WIDEN_SHORTS = Kernel.of(ShortCasts::widen);
    private static final Kernel NARROW_TO_BYTES = Kernel.of(ByteCasts::narrow);
    private static final Kernel NARROW_TO_SHORTS = Kernel.of(ShortCasts::narrow);
    private static final Kernel EXTEND = Kernel.of(Casts::extend);
    private static final Kernel TO_DOUBLE = Kernel.of(Casts::toDouble);
    private static final Kernel TO_FLOAT = Kernel.of(Casts::toFloat);
    private static final Kernel LOCALIZE = Kernel.of(Segmentation::localize);
    private static final Kernel CHECK_INDICES = Kernel.of(Validation::checkIndices);
    private static final Kernel CHECK_OFFSETS = Kernel.of(Validation::checkOffsets);
    private static final Kernel COUNT_HEADS =
            Kernel.of(HeadFlags::countHeads).inGroups(Control.THREADS, HeadFlags.TILE);
    private static final Kernel WRITE_OFFSETS =
            Kernel.of(HeadFlags::writeOffsets).inGroups(Control.THREADS, HeadFlags.TILE);

    Stage stage(Step step) {
        return switch (step) {
            case Step.Sort sort -> new SortLowering(shop, sort).stage();
            case Step.Localize localize -> localize(localize);
            case Step.Gather gather -> gather(gather);
            case Step.Gathers gathers -> new GatherLowering(shop, gathers).stage();
            case Step.Extract extract -> extract(extract);
            case Step.Scatter scatter -> scatter(scatter);
            case Step.Scan scan -> new ScanLowering(shop, scan).stage();
            case Step.Cast cast -> cast(cast);
            case Step.Recode recode -> recode(recode);
            case Step.Copy(Buffer source, Buffer out) -> copy(source, out);
            case Step.Fill fill -> fill(fill);
            case Step.Offsets offsets -> offsets(offsets);
            case Step.Rank rank ->
                MedianLowering.stage(shop, rank).orElseGet(() -> new RankLowering(shop, rank).stage());
            case Step.SameLength _ -> Stage.NONE;
            case Step.ValidIndices check -> validIndices(check);
            case Step.ValidOffsets check -> validOffsets(check);
        };
    }

    private Stage localize(Step.Localize step) {
        DeviceSegments segments = new DeviceSegments(shop, step.partition(), step.positions());
        Pass pass = shop.pass(LOCALIZE.on(segments.starts(), shop.of(step.positions()), shop.of(step.out())));
        return new Stage("subtract segment starts", sizes -> {
            segments.prepare(sizes);
            segments.describe(pass, sizes).run(sizes.length(step.out()));
        });
    }

    private Stage gather(Step.Gather step) {
        MoveKernels moves = MoveKernels.ofWidth(step.out().width());
        Kernel kernel = step.rows() ? moves.gatherRows() : moves.gather();
        Pass pass = shop.pass(kernel.on(shop.of(step.source()), shop.of(step.indices()), shop.of(step.out())));
        return new Stage(
                "gather", sizes -> pass.set(LongMoves.STRIDE, step.span(sizes)).runOver(sizes.length(step.out())));
    }

    private Stage extract(Step.Extract step) {
        Pass pass = stridedCopy(step.matrix(), step.out());
        return new Stage(
                "strided copy",
                sizes -> pass.set(LongMoves.FIRST, step.column())
                        .set(LongMoves.STRIDE, sizes.of(step.matrix()).columns())
                        .runOver(sizes.length(step.out())));
    }

    private Stage copy(Buffer source, Buffer out) {
        Pass pass = stridedCopy(source, out);
        return new Stage("copy", sizes -> pass.set(LongMoves.STRIDE, 1).runOver(sizes.length(out)));
    }

    private Pass stridedCopy(Buffer source, Buffer out) {
        return shop.pass(MoveKernels.ofWidth(out.width()).copyStrided().on(shop.of(source), shop.of(out)));
    }

    /** There is no atomic maximum to settle equal indices with, so they are sorted. */
    private Stage scatter(Step.Scatter step) {
        Stage copy = copy(step.into(), step.out());
        int capacity = step.indices().capacity().length();
        TornadoNativeArray indices = shop.of(step.indices());
        TornadoNativeArray order = shop.scratch(capacity, Integer.BYTES);
        RadixPasses.Keys keys = RadixPasses.Keys.positions(
                indices, capacity, step.into().capacity().length());
        RadixPasses sort = RadixPasses.argsort(shop, keys, null, order);
        Kernel scatterLast = MoveKernels.ofWidth(step.out().width()).scatterLast();
        Pass write = shop.pass(scatterLast.on(shop.of(step.values()), indices, order, shop.of(step.out())));
        return new Stage("copy, LSD radix on the indices, then scatter the last of each", sizes -> {
            copy.action().accept(sizes);
            sort.run(sizes.length(step.indices()));
            write.runOver(sizes.length(step.indices()));
        });
    }

    private Stage cast(Step.Cast step) {
        ColumnType from = step.source().type();
        ColumnType to = step.out().type();
        Kernel kernel = switch (to.byteSize()) {
            case Byte.BYTES, Short.BYTES -> narrowing(to.byteSize());
            case Integer.BYTES -> to.isFloating() ? TO_FLOAT : widening(from.byteSize());
            default -> to.isFloating() ? TO_DOUBLE : EXTEND;
        };
        Pass pass = shop.pass(kernel.on(shop.of(step.source()), shop.of(step.out())));
        return new Stage(
                "cast",
                sizes -> pass.setWide(Casts.SIGN, from.isSigned() ? 1L << (Elements.valueBits(from) - 1) : 0)
                        .set(Casts.CEILING, from == ColumnType.BOOLEAN ? 1 : Integer.MAX_VALUE)
                        .runOver(sizes.length(step.out())));
    }

    static Kernel widening(int width) {
        return width == Byte.BYTES ? WIDEN_BYTES : WIDEN_SHORTS;
    }

    static Kernel narrowing(int width) {
        return width == Byte.BYTES ? NARROW_TO_BYTES : NARROW_TO_SHORTS;
    }

    private Stage recode(Step.Recode step) {
        KeyKernels kernels = KeyKernels.ofWidth(step.out().width());
        Kernel kernel = switch (step.coding()) {
            case ENCODE -> kernels.encode();
            case DECODE -> kernels.decode();
            case CANONICAL -> kernels.canonical();
        };
        Pass pass = shop.pass(kernel.on(shop.of(step.source()), shop.of(step.out())));
        return new Stage(
                "recode", sizes -> pass.set(Control.ORDER, step.order()).runOver(sizes.length(step.out())));
    }

    private Stage fill(Step.Fill step) {
        Pass pass = shop.pass(SEQUENCE.on(shop.of(step.out())));
        return new Stage("fill", sizes -> pass.set(Casts.FIRST, step.value()).runOver(sizes.length(step.out())));
    }

    private Stage offsets(Step.Offsets step) {
        TornadoNativeArray flags = shop.of(step.flags());
        TornadoNativeArray out = shop.of(step.out());
        TornadoNativeArray counts = shop.scratch(step.flags().capacity().length() / HeadFlags.TILE + 2, Integer.BYTES);
        Pass pass = shop.pass(
                COUNT_HEADS.on(flags, counts),
                RadixPasses.SCAN_COLUMNS.on(counts, 1),
                WRITE_OFFSETS.on(flags, counts, out));
        return new Stage("count, scan and compact the head flags", sizes -> {
            int length = sizes.length(step.flags());
            pass.set(Control.LENGTH, length)
                    .set(Control.COUNT, Math.ceilDiv(length, HeadFlags.TILE))
                    .run(length, 1, length);
            sizes.set(step.out(), Shape.of(pass.get(Control.RESULT) + 1));
        });
    }

    private Stage validIndices(Step.ValidIndices check) {
        Pass pass = shop.pass(CHECK_INDICES.on(shop.of(check.indices())));
        return new Stage("indices in range", sizes -> {
            if (!check.holdsUnread(sizes)) {
                pass.set(Control.LENGTH, check.bound(sizes));
                verify(pass, check.indices(), sizes, indices -> Checks.indices(check, indices, sizes));
            }
        });
    }

    private Stage validOffsets(Step.ValidOffsets check) {
        Pass pass = shop.pass(CHECK_OFFSETS.on(shop.of(check.offsets())));
        return new Stage("offsets in order and in range", sizes -> {
            pass.set(Control.LENGTH, sizes.length(check.column()))
                    .set(Validation.LONGEST_ALLOWED, check.oddEven() ? Checks.ODD_EVEN_LIMIT : Integer.MAX_VALUE);
            verify(pass, check.offsets(), sizes, offsets -> Checks.offsets(check, offsets, sizes));
        });
    }

    /** Runs a check. Only if it fails do the values come to the host, which finds the first fault and words it. */
    private void verify(Pass pass, Buffer values, Sizes sizes, Consumer<MemorySegment> explain) {
        pass.set(Control.COUNT, sizes.length(values)).set(Control.RESULT, 0).run(sizes.length(values));
        if (pass.get(Control.RESULT) != 0) {
            MemorySegment onHost = shop.fetch(values, sizes);
            try {
                explain.accept(onHost);
            } catch (IllegalArgumentException e) {
                throw new DeviceThread.Refusal(e);
            }
            throw new BackendException("the device found a fault in " + values.name() + " that is not there");
        }
    }
}
