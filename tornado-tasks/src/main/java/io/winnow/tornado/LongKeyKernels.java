package io.winnow.tornado;

import io.winnow.spi.Twins;
import io.winnow.tornado.kernels.Control;
import io.winnow.tornado.kernels.LongCodes;
import io.winnow.tornado.kernels.LongExchanges;
import io.winnow.tornado.kernels.LongScanResults;
import io.winnow.tornado.kernels.UnrolledLongNetworkSort;
import io.winnow.tornado.kernels.UnrolledLongRadix;
import io.winnow.tornado.kernels.UnrolledLongWindows;

@Twins(int.class)
final class LongKeyKernels {
    static final KeyKernels ALL = new KeyKernels(
            Kernel.of(LongCodes::encodeAll),
            Kernel.of(LongCodes::decodeAll),
            Kernel.of(LongCodes::canonicalAll),
            Kernel.of(UnrolledLongNetworkSort::sortRows),
            Kernel.of(UnrolledLongNetworkSort::argsortRows),
            Kernel.of(LongExchanges::oddEvenRound),
            Kernel.of(LongExchanges::bitonicStep),
            Kernel.of(LongExchanges::bitonicBlocks).inGroups(Control.THREADS, LongExchanges.BLOCK),
            Kernel.of(UnrolledLongRadix::countDigits)
                    .inGroups(UnrolledLongRadix.COUNTING_THREADS, UnrolledLongRadix.TILE),
            Kernel.of(UnrolledLongRadix::scatterTile).inGroups(Control.THREADS, UnrolledLongRadix.TILE),
            Kernel.of(LongScanResults::shiftRight),
            Kernel.of(LongScanResults::takeTotals),
            Kernel.of(UnrolledLongWindows::padImage),
            Kernel.of(UnrolledLongWindows::selectByNetwork),
            Kernel.of(UnrolledLongWindows::selectByBits));

    private LongKeyKernels() {}
}
