package io.winnow.tornado.formula;

import io.winnow.tornado.kernel.Control;
import io.winnow.tornado.kernel.NumberedSlots;
import io.winnow.tornado.kernel.NumberedSlots.Span;

/** The slots of the {@link Control} array that the formula kernels use. */
@NumberedSlots
public enum FormulaSlot {
    /** For each instruction, the option that its operation takes in {@link Instruction}. */
    @Span(8)
    OPTIONS,

    /** For each column that is repeated, its {@link Period}: how often, or after how many elements. */
    @Span(2 * Layout.COLUMNS * Period.SLOTS)
    PERIODS
}
