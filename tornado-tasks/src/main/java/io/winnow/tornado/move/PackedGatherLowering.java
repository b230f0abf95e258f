package io.winnow.tornado.move;

import io.winnow.internal.step.Buffer;
import io.winnow.internal.step.CompiledStep;
import io.winnow.internal.step.Sizes;
import io.winnow.internal.step.Step;
import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.launch.Grid;
import io.winnow.tornado.launch.Pass;
import io.winnow.tornado.launch.Task;
import io.winnow.tornado.runtime.LoweringContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/** Makes the passes that gather several columns by the same indices, through {@link Rows} wherever that pays. */
public final class PackedGatherLowering {
    private static final int SECTOR = Rows.WORDS * Integer.BYTES;

    private final LoweringContext context;
    private final List<Consumer<Sizes>> actions = new ArrayList<>();

    public PackedGatherLowering(LoweringContext context, Step.Gathers step) {
        this.context = context;
        step.inRows(Rows.WORDS).forEach(this::add);
    }

    public CompiledStep compile() {
        return new CompiledStep(
                "gather, with columns packed in rows of " + SECTOR + " bytes",
                sizes -> actions.forEach(action -> action.accept(sizes)));
    }

    private void add(List<Step.Gather> columns) {
        int capacity = Step.Gathers.reach(columns, source -> source.capacity().length());
        long longs = Math.ceilDiv(capacity, Control.THREADS) * (long) Control.THREADS * Rows.LONGS + Rows.LONGS;
        boolean indexable = longs <= Grid.MAX_LENGTH
                && columns.getFirst().indices().capacity().length() <= Grid.MAX_LENGTH / 2;
        if (columns.size() >= context.tuning().fewestPackedColumns() && indexable) {
            actions.add(context.briefly(() -> packed(columns, context.scratch((int) longs, Long.BYTES))));
        } else {
            columns.forEach(column ->
                    actions.add(new MoveLowering(context).gather(column).action()));
        }
    }

    private Consumer<Sizes> packed(List<Step.Gather> columns, TornadoNativeArray rows) {
        Buffer indices = columns.getFirst().indices();
        List<Task> before = new ArrayList<>();
        List<Task> after = new ArrayList<>();
        List<TornadoNativeArray> sources = new ArrayList<>();
        List<TornadoNativeArray> targets = new ArrayList<>();
        for (Step.Gather column : columns) {
            TornadoNativeArray source = context.of(column.source());
            TornadoNativeArray target = context.of(column.out());
            int width = column.out().width();
            if (width < Integer.BYTES) {
                int length = Math.max(
                        column.source().capacity().length(), indices.capacity().length());
                TornadoNativeArray wide = context.scratch(length, Integer.BYTES);
                before.add(RowLauncher.widen(width, source, wide));
                after.add(RowLauncher.narrow(width, wide, target));
                source = wide;
                target = wide;
            }
            sources.add(source);
            targets.add(target);
        }
        for (int place = columns.size(); place < Rows.WORDS; place++) {
            sources.add(context.unused(Integer.BYTES));
            targets.add(context.unused(Integer.BYTES, place));
        }
        before.add(RowLauncher.pack(rows, sources));
        after.addFirst(RowLauncher.gather(rows, context.of(indices), targets));
        Pass pack = context.pass(before.toArray(Task[]::new));
        Pass gather = context.pass(after.toArray(Task[]::new));
        return sizes -> {
            int length = Step.Gathers.reach(columns, sizes::length);
            describe(pack, columns).runOver(length);
            describe(gather, columns).runOver(sizes.length(indices));
        };
    }

    private static Pass describe(Pass pass, List<Step.Gather> columns) {
        int word = 0;
        for (int place = 0; place < Rows.WORDS; place++) {
            word += place < columns.size() ? columns.get(place).words() : 0;
            pass.set(MoveSlots.WORD_STARTS + place + 1, word);
        }
        return pass.set(MoveSlots.FIRST_ROW, Math.floorMod(-TornadoNativeArray.ARRAY_HEADER, SECTOR) / Long.BYTES);
    }
}
