package io.winnow.tornado.sort;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asIntArray;

import io.winnow.internal.keys.KeyOrder;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.scan.TableScanLauncher;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * An LSD radix sort of a whole column, with a pass for each byte of the keys. In a long column the host skips the bytes in which no
 * keys differ. Long keys are there sorted only by their top bytes, which leaves few out of order for {@link LongRuns} to mend.
 */
public final class RadixPasses {

    /**
     * Keys to sort.
     *
     * @param bits how many of their low bits tell them apart
     * @param signed whether the highest of those bits, once encoded, is a sign
     */
    public record Keys(TornadoNativeArray array, int capacity, int order, int bits, boolean signed) {
        /** Positions in a column of up to {@code bound} elements. */
        public static Keys positions(TornadoNativeArray array, int capacity, int bound) {
            return new Keys(array, capacity, KeyOrder.PLAIN, Integer.SIZE - Integer.numberOfLeadingZeros(bound), false);
        }
    }

    /** So many bytes tell almost all of a billion random integers apart. A double's exponent takes up one more. */
    private static final int PREFIX_DIGITS = 4;

    /**
     * Keys of 32 bits are steered only in columns so many times longer. Unsteered, their four passes share one graph. Steering needs a graph for each
     * pass, which below that length costs more than the passes that it skips.
     */
    private static final int QUICK_FACTOR = 16;

    private final Keys keys;
    private final boolean carries;
    private final boolean indexed;
    private final boolean writesKeys;
    private final int tile;
    private final int digits;

    /** The passes of all digits, if the host does not choose among them. */
    private final List<Pass> unsteered = new ArrayList<>();

    private final @Nullable Steered steered;

    /** Puts {@code positions} in the stable order of the keys. If there are none, each key has its own position. */
    public static RadixPasses argsort(
            LoweringContext context, Keys keys, @Nullable TornadoNativeArray positions, TornadoNativeArray out) {
        return new RadixPasses(context, keys, positions, null, out);
    }

    /** Writes the sorted keys, or the positions in their order, or both. */
    RadixPasses(
            LoweringContext context,
            Keys keys,
            @Nullable TornadoNativeArray positions,
            @Nullable TornadoNativeArray keysOut,
            @Nullable TornadoNativeArray positionsOut) {
        this.keys = keys;
        carries = positions != null;
        indexed = positionsOut != null;
        writesKeys = keysOut != null;
        digits = Math.max(1, Math.ceilDiv(keys.bits, Byte.SIZE));
        int width = keys.array.getElementSize();
        boolean isShort = keys.capacity <= context.tuning().gpu().steeredLength();
        SortLauncher launcher = SortLauncher.ofWidth(width);
        tile = launcher.radixTile(context.traits(), isShort);
        int chunks = Math.ceilDiv(tiles(keys.capacity), DigitCounts.CHUNK);
        Route route = new Route(
                launcher,
                tile,
                context.scratch(chunks * DigitCounts.CHUNK * DigitCounts.DIGITS, Integer.BYTES),
                context.scratch((chunks + 1) * DigitCounts.DIGITS, Integer.BYTES),
                new Pairs(keys.array, Objects.requireNonNullElse(positions, context.unused(Integer.BYTES))),
                Stream.generate(() -> Pairs.scratch(context, keys.capacity, width, indexed))
                        .limit(Math.min(digits - 1, 2))
                        .toList(),
                new Pairs(
                        Objects.requireNonNullElse(keysOut, context.unused(width)),
                        Objects.requireNonNullElse(positionsOut, context.unused(Integer.BYTES))));
        boolean isQuick = digits <= Integer.BYTES
                && keys.capacity / QUICK_FACTOR <= context.tuning().gpu().steeredLength();
        steered = isShort || isQuick || !context.isLive() || digits <= 2 ? null : new Steered(context, route);
        for (int first = 0; steered == null && first < digits; first += Integer.BYTES) {
            unsteered.addAll(context.inSuccession(IntStream.range(first, Math.min(first + Integer.BYTES, digits))
                    .mapToObj(turn -> route.tasks(turn, turn == digits - 1))
                    .toList()));
        }
    }

    /** The way of the pairs: from the source, to each spare by turns, and at last to the target. */
    private record Route(
            SortLauncher launcher,
            int tile,
            TornadoNativeArray counts,
            TornadoNativeArray sums,
            Pairs source,
            List<Pairs> spares,
            Pairs target) {
        Pairs before(int turn) {
            return turn == 0 ? source : spares.get((turn - 1) % 2);
        }

        List<Task> tasks(int turn, boolean isLast) {
            return List.of(
                    launcher.countDigits(tile, before(turn).keys(), counts),
                    Task.of(
                            Grid.groupPer(1),
                            UnrolledDigitCounts::sumChunks,
                            CONTEXT,
                            CONTROL,
                            asIntArray(counts),
                            asIntArray(sums)),
                    TableScanLauncher.scanColumns(sums, DigitCounts.DIGITS),
                    launcher.scatterTile(tile, counts, sums, before(turn), isLast ? target : before(turn + 1)));
        }
    }

    private int tiles(int length) {
        return Math.max(1, Math.ceilDiv(length, tile));
    }

    /** The most passes that it makes. */
    int count() {
        return digits;
    }

    public void run(int length) {
        if (steered != null) {
            steered.run(length);
        }
        for (int digit = 0; digit < unsteered.size(); digit++) {
            runDigit(unsteered.get(digit), length, digit, digit == 0, digit == digits - 1);
        }
    }

    private void runDigit(Pass pass, int length, int digit, boolean isFirst, boolean isLast) {
        int chunks = Math.ceilDiv(tiles(length), DigitCounts.CHUNK);
        describe(pass, length, digit, isFirst, isLast)
                .set(Slots.COUNT, chunks)
                .run(length, chunks, DigitCounts.DIGITS, length);
    }

    private Pass describe(Pass pass, int length, int digit, boolean isFirst, boolean isLast) {
        return pass.set(Slots.LENGTH, length)
                .set(Slots.ORDER, isFirst ? keys.order : KeyOrder.PLAIN)
                .set(RadixSlots.IS_FIRST, isFirst ? 1 : 0)
                .set(RadixSlots.TILES, tiles(length))
                .set(RadixSlots.OUT_ORDER, isLast && writesKeys ? keys.order : KeyOrder.PLAIN)
                .set(RadixSlots.SHIFT, digit * Byte.SIZE)
                .set(RadixSlots.SIGN, digit == digits - 1 && keys.signed ? DigitCounts.DIGITS / 2 : 0)
                .set(RadixSlots.KEYS_TO_WRITE, isLast && !writesKeys ? 0 : length)
                .set(RadixSlots.POSITIONS_TO_READ, (isFirst ? carries : indexed) ? length : 0)
                .set(RadixSlots.POSITIONS_TO_WRITE, indexed ? length : 0);
    }

    /** The passes among which the host chooses, once the first has told it in which bytes the keys differ. */
    private final class Steered {
        private final Pass first;

        /** The passes that read each spare: to the other spare, and to the output. */
        private final List<Pass> onward = new ArrayList<>();

        private final List<Pass> last = new ArrayList<>();

        /** For long keys, a pass that only finds those bytes, and the one that mends the runs of equal prefixes. */
        private final List<Pass> surveyAndMend;

        private final int prefix = (keys.order & KeyOrder.FLOATING) != 0 ? PREFIX_DIGITS + 1 : PREFIX_DIGITS;

        /** Keys that were too clustered for their prefixes once are likely to be so in later runs. */
        private boolean prefixFailed;

        Steered(LoweringContext context, Route route) {
            first = context.pass(route.tasks(0, false).toArray(Task[]::new));
            for (int turn = 1; turn <= 2; turn++) {
                onward.add(context.pass(route.tasks(turn, false).toArray(Task[]::new)));
                last.add(context.pass(route.tasks(turn, true).toArray(Task[]::new)));
            }
            surveyAndMend = digits < Long.BYTES
                    ? List.of()
                    : List.of(
                            context.pass(route.tasks(0, false).getFirst()),
                            context.pass(route.launcher.mendRuns(route.before(prefix), route.target)));
        }

        void run(int length) {
            if (surveyAndMend.isEmpty() || prefixFailed) {
                runDigit(first, length, 0, true, false);
                finish(length, varying(first, 1));
                return;
            }
            describe(surveyAndMend.getFirst(), length, 0, true, false).run(length);
            List<Integer> varying = varying(surveyAndMend.getFirst(), 0);
            // Mending costs about as much as a pass, so it must spare two.
            if (varying.size() < prefix + 2
                    || !sortsByPrefix(length, varying.subList(varying.size() - prefix, varying.size()))) {
                runDigit(first, length, varying.isEmpty() ? 0 : varying.removeFirst(), true, false);
                finish(length, varying);
            }
        }

        private boolean sortsByPrefix(int length, List<Integer> top) {
            for (int turn = 0; turn < prefix; turn++) {
                runDigit(turn == 0 ? first : onward.get((turn - 1) % 2), length, top.get(turn), turn == 0, false);
            }
            Pass mend = describe(surveyAndMend.getLast(), length, top.getFirst(), false, true);
            mend.run(length);
            prefixFailed = mend.get(Slots.RESULT) != 0;
            return !prefixFailed;
        }

        /** Only a pass can bring the keys from the spare to the output, so there is one even if no digit is left. */
        private void finish(int length, List<Integer> left) {
            List<Integer> turns = left.isEmpty() ? List.of(digits - 1) : left;
            for (int turn = 0; turn < turns.size(); turn++) {
                boolean isLast = turn == turns.size() - 1;
                runDigit((isLast ? last : onward).get(turn % 2), length, turns.get(turn), false, isLast);
            }
        }

        private List<Integer> varying(Pass pass, int lowest) {
            return new ArrayList<>(IntStream.range(lowest, digits)
                    .filter(digit -> pass.get(RadixSlots.VARYING + digit) != 0)
                    .boxed()
                    .toList());
        }
    }
}
