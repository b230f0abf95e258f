package io.winnow;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.PaddingLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;

/** Copies between an array of structs and columns. */
final class Structs {
    /** So many structs stay in cache while each of their members is copied in turn. */
    private static final int BATCH = 1024;

    private record Member(Field field, long offset, boolean swapped) {
        int width() {
            return field.type().byteSize();
        }
    }

    private final List<Member> members = new ArrayList<>();
    private final long stride;

    Structs(StructLayout layout) {
        long offset = 0;
        for (MemoryLayout member : layout.memberLayouts()) {
            if (member instanceof ValueLayout value && value.name().isPresent()) {
                Field field = Field.of(value.name().get(), value.carrier());
                members.add(new Member(field, offset, !value.order().equals(ByteOrder.nativeOrder())));
            } else if (!(member instanceof PaddingLayout)) {
                throw new IllegalArgumentException("the member " + member + " must be a named primitive, or padding");
            }
            offset += member.byteSize();
        }
        if (members.isEmpty()
                || members.stream().map(m -> m.field.name()).distinct().count() < members.size()) {
            throw new IllegalArgumentException("the layout " + layout + " must have members, each with its own name");
        }
        stride = offset;
    }

    SequencedMap<String, Column> read(MemorySegment structs) {
        long count = structs.byteSize() / stride;
        if (structs.byteSize() % stride != 0 || count > Shape.MAX_LENGTH) {
            throw new IllegalArgumentException("memory of %d bytes must hold whole structs of %d, and at most %d"
                    .formatted(structs.byteSize(), stride, Shape.MAX_LENGTH));
        }
        SequencedMap<String, Column> columns = new LinkedHashMap<>();
        members.forEach(m -> columns.put(m.field.name(), Column.onHeap(m.field.type(), Shape.of((int) count))));
        copy(structs, List.copyOf(columns.values()), count, false);
        return columns;
    }

    void write(Table table, MemorySegment structs) {
        if (structs.byteSize() != table.length() * stride) {
            throw new IllegalArgumentException("memory of %d bytes must hold exactly %d structs of %d"
                    .formatted(structs.byteSize(), table.length(), stride));
        }
        copy(structs, members.stream().map(m -> m.field.in(table)).toList(), table.length(), true);
    }

    private void copy(MemorySegment structs, List<Column> columns, long count, boolean toStructs) {
        for (long first = 0; first < count; first += BATCH) {
            long end = Math.min(count, first + BATCH);
            for (int m = 0; m < members.size(); m++) {
                Member member = members.get(m);
                MemorySegment column = columns.get(m).forReading();
                for (long row = first; row < end; row++) {
                    long inStructs = row * stride + member.offset;
                    if (toStructs) {
                        move(member, column, row * member.width(), structs, inStructs);
                    } else {
                        move(member, structs, inStructs, column, row * member.width());
                    }
                }
            }
        }
    }

    private static void move(Member member, MemorySegment source, long from, MemorySegment target, long to) {
        switch (member.swapped ? Byte.BYTES : member.width()) {
            case Short.BYTES -> target.set(JAVA_SHORT_UNALIGNED, to, source.get(JAVA_SHORT_UNALIGNED, from));
            case Integer.BYTES -> target.set(JAVA_INT_UNALIGNED, to, source.get(JAVA_INT_UNALIGNED, from));
            case Long.BYTES -> target.set(JAVA_LONG_UNALIGNED, to, source.get(JAVA_LONG_UNALIGNED, from));
            default -> {
                for (int b = 0; b < member.width(); b++) {
                    target.set(JAVA_BYTE, to + b, source.get(JAVA_BYTE, from + member.width() - 1 - b));
                }
            }
        }
    }
}
