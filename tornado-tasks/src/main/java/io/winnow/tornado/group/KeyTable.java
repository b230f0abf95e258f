package io.winnow.tornado.group;

import static io.winnow.tornado.launch.Argument.CONTEXT;
import static io.winnow.tornado.launch.Argument.CONTROL;
import static io.winnow.tornado.launch.Argument.asAnyArray;
import static io.winnow.tornado.launch.Argument.asIntArray;
import static io.winnow.tornado.launch.Argument.constant;

import io.winnow.ColumnType;
import io.winnow.Reduction;
import io.winnow.internal.keys.IntKeys;
import io.winnow.internal.keys.LongKeys;
import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.tornado.formula.Formula;
import io.winnow.tornado.kernel.Slots;
import io.winnow.tornado.launch.Argument;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import io.winnow.tornado.scan.Folds;
import io.winnow.tornado.scan.ScanLauncher;
import io.winnow.tornado.scan.ScanSlots;
import io.winnow.tornado.scan.TableScanLauncher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** The {@link KeyFlags} of a sort's keys, and the passes that fill and read them. */
final class KeyTable {
    /** A larger table would no longer stay in the L2 cache. */
    private static final int LARGEST_RADIUS = 1 << 21;

    /** Totals need few keys, and a table of this radius tells cheaply that there are too many, since the flags near a key stay in the L1 cache. */
    private static final int RADIUS_FOR_TOTALS = 1 << 15;

    /** Clearing and counting the table must cost far less than reading the keys. */
    private static final int ROWS_PER_FLAG = 4;

    /** So many rows are marked ahead of the others. Otherwise all threads would find a few flags unset at once, and queue to write them. */
    private static final int FIRST_ROWS = 1 << 15;

    private static final Grid TILES = Grid.groupPer(KeyFlags.TILE);
    private static final Grid ROWS = Grid.groupPer(KeyFlags.ROWS);

    private final LoweringContext context;
    private final Step.Sort sort;
    private final int width;
    private final int radius;
    private final int size;
    private final TornadoNativeArray flags;
    private final TornadoNativeArray counts;

    /** The group of each row, if there are totals to make. */
    private final @Nullable TornadoNativeArray groups;

    private final Pass fill;

    KeyTable(LoweringContext context, Step.Sort sort, boolean hasTotals) {
        this.context = context;
        this.sort = sort;
        int capacity = sort.keys().capacity().length();
        width = sort.keys().width();
        radius = Math.clamp(
                Integer.highestOneBit(capacity / ROWS_PER_FLAG / 2),
                KeyFlags.TILE / 2,
                hasTotals ? RADIUS_FOR_TOTALS : LARGEST_RADIUS);
        size = KeyFlags.size(radius, width);
        flags = context.allocate(words(), Integer.BYTES);
        counts = context.allocate(size / KeyFlags.TILE + 1, Integer.BYTES);
        groups = hasTotals ? context.allocate(capacity, Short.BYTES) : null;
        fill = context.briefly(() -> context.pass(fillingTasks().toArray(Task[]::new)));
    }

    private List<Task> fillingTasks() {
        Argument<TornadoMemorySegment> keys = asAnyArray(context.of(sort.keys()));
        Task mark = Task.of(ROWS, UnrolledKeyFlags::mark, CONTEXT, CONTROL, keys, asAnyArray(flags), constant(width));
        List<Task> tasks = new ArrayList<>(List.of(
                Task.of(Grid.LOOP, KeyFlags::clear, CONTROL, asIntArray(flags)),
                mark,
                mark,
                Task.of(TILES, KeyFlags::count, CONTEXT, CONTROL, asAnyArray(flags), asIntArray(counts)),
                TableScanLauncher.scanColumns(counts, 1)));
        if (groups != null) {
            Argument<TornadoMemorySegment> ranks = asAnyArray(context.scratch(size, Short.BYTES));
            tasks.add(Task.of(TILES, KeyFlags::rank, CONTEXT, CONTROL, asAnyArray(flags), asIntArray(counts), ranks));
            tasks.add(Task.of(
                    ROWS,
                    UnrolledKeyFlags::number,
                    CONTEXT,
                    CONTROL,
                    keys,
                    ranks,
                    asAnyArray(groups),
                    constant(width)));
        }
        return tasks;
    }

    /** The flags in ints, with the one for the keys outside. */
    private int words() {
        return size / Integer.BYTES + 1;
    }

    /** Fills the table with this run's keys. */
    void fill(Sizes sizes) {
        int length = sizes.length(sort.keys());
        int[] items = {words(), Math.min(length, FIRST_ROWS), length, size, 1, size, length};
        describe(fill)
                .set(Slots.LENGTH, length)
                .run(Arrays.copyOf(items, fill.tasks().size()));
    }

    /** Whether it holds all the keys of this run, and they are few enough for any totals. */
    boolean serves() {
        return fill.get(GroupSlots.OUTSIDE) == 0 && (groups == null || distinct() <= LongKeyTotals.MOST_GROUPS);
    }

    int distinct() {
        return fill.get(Slots.RESULT);
    }

    CompiledStep list(Buffer out) {
        Pass list = context.pass(Task.of(
                TILES,
                KeyFlags::list,
                CONTEXT,
                CONTROL,
                asAnyArray(flags),
                asIntArray(counts),
                asAnyArray(context.of(out)),
                constant(width)));
        return new CompiledStep(
                "from the table's flags",
                _ -> describe(list)
                        .setWide(GroupSlots.FIRST_KEY, fill.getWide(GroupSlots.FIRST_KEY))
                        .run(size));
    }

    /** Reduces a formula on the rows as they stand, to a total for each distinct key. The other parameters are those of a {@link Step.Scan}. */
    CompiledStep totals(Formula values, ColumnType type, Reduction reduction, int order, Buffer out) {
        int mostShares = Math.ceilDiv(sort.keys().capacity().length(), LongKeyTotals.SHARE);
        TornadoNativeArray tables = context.scratch(mostShares * LongKeyTotals.MOST_GROUPS, Long.BYTES);
        int fold = Folds.of(reduction);
        Pass pass = context.pass(
                TotalsLauncher.of(type)
                        .addRows(values.arguments(context, Long.BYTES), Objects.requireNonNull(groups), tables, fold),
                ScanLauncher.of(type).reduceRows(tables, context.of(out), fold, out.width()));
        return new CompiledStep("straight into each key's total", sizes -> {
            int length = sizes.length(sort.keys());
            values.describe(pass, sizes)
                    .set(Slots.LENGTH, length)
                    .set(Slots.COUNT, distinct())
                    .set(ScanSlots.TABLE_ORDER, order)
                    .set(ScanSlots.COLUMNS, Math.ceilDiv(length, LongKeyTotals.SHARE))
                    .run(length, distinct());
        });
    }

    private Pass describe(Pass pass) {
        return pass.set(GroupSlots.RADIUS, radius)
                .set(Slots.COUNT, size / KeyFlags.TILE)
                .setWide(
                        GroupSlots.FLIP,
                        width == Long.BYTES ? LongKeys.flip(sort.order()) : IntKeys.flip(sort.order()));
    }
}
