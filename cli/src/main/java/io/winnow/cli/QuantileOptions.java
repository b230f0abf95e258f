package io.winnow.cli;

import io.winnow.QuantileMethod;
import io.winnow.formats.table.WrongCall;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** What the commands that take quantiles share. */
final class QuantileOptions {
    @Option(
            names = "--method",
            paramLabel = "METHOD",
            description =
                    "r1 to r9, as Hyndman and Fan number them, or lower, higher, nearest or midpoint. The default is r7, as in NumPy and SQL.")
    private QuantileMethod method = QuantileMethod.R7;

    QuantileMethod method() {
        return method;
    }

    static List<BigDecimal> parse(List<String> at) {
        List<BigDecimal> quantiles = at.stream().map(QuantileOptions::quantile).toList();
        if (Set.copyOf(quantiles).size() < quantiles.size()) {
            throw new WrongCall("--at has a quantile twice: " + String.join(",", at));
        }
        return quantiles;
    }

    private static BigDecimal quantile(String text) {
        if (text.strip().matches("(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,2})?")) {
            BigDecimal q = new BigDecimal(text.strip());
            if (q.compareTo(BigDecimal.ONE) <= 0) {
                return q.stripTrailingZeros();
            }
        }
        throw new WrongCall("--at has '" + text + "', but each quantile must be a number from 0 to 1, such as 0.9");
    }
}
