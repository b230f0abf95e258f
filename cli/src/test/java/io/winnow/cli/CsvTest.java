package io.winnow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTest extends CommandTestBase {
    /** Each line is a file's cells in ascending order, which are sorted from the reverse. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        , # -9223372036854775808|9007199254740992|9007199254740993|NA #
        , # 9|9223372036854775808|18446744073709551615| #
        , # -inf|-1e3|.5|00501|1.50e3|Infinity|NaN|null #
        , # (5)|950|"1,200"|"12,00,000"|"1,234,567.5" #
        , # 7.5-|-$5|$20|"$1,000.50" #
        ; # -1,5|2,25|10|1.234,5|1 300 #
        ; # 1,001|2,500|10,250 #
        ; # 950|1.200 # --type v=decimal-comma
        ; # 1.200|950 # --type v=decimal-point
        , # 2|10|? # --null ?
        , # 10|2|x # --type V=text
        , # 99999999999999999999|199999999999999999999 # --type v=decimal
        , # NA|Z|a|é|\uFFFD|\uD83D\uDE00| #
        , # 31/12/2019|02/01/2020|01/02/2020 #
        , # 12/31/2019|01/02/2020|02/01/2020 #
        , # 01/02/2020|02/01/2020 # --type v=mdy
        , # 02.01.2020|01.02.2020 #
        , # 19-12-01|20-01-31 # --type v=ymd
        , # 5-Dec-99|2019/3/1|"April 2nd, 2019"|3 May 2019|"Sat, 1 Jun 2019 10:00:00 GMT"|2019-07|N/A #
        , # 2020-01-01T12:00:00+02:00|2020-01-01 10:30|2020-01-01T10:30:00.000000001Z|1/1/2020 1:05 PM #
        , # 12:30 AM|9:05|10:00:01|1:00 pm|100:00:00 #
        """)
    void aKeyIsJudgedFromAllItsCells(char separator, String ascending, String options) throws IOException {
        List<String> rows = Stream.of(ascending.split("\\|", -1))
                .map(cell -> cell + separator + "x\n")
                .toList();
        write("a.csv", "v" + separator + "w\n" + String.join("", rows.reversed()));
        succeeds("sort a.csv b.csv --by v" + (options == null ? "" : " " + options));
        assertThat(folder.resolve("b.csv"))
                .usingCharset(UTF_8)
                .hasContent("v" + separator + "w\n" + String.join("", rows));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        v,w|1,a|two,b|3,c # line 3: 'two' in column 'v' is not a number, as others are; give --type v=text
        v,w|"a|b",1|01/01/2020,2|03/04/2020,3|x,4|2020-02-30,5|1/1/2021,6|1/1/2022,7 # line 2: 'a b' in column 'v' is not a date
        v,w|01/01/2020,a||03/04/2020,b # line 4: '03/04/2020' in column 'v' can be read in two ways; give --type v=dmy or --type v=mdy
        v;w|950;a|1.200;b # line 3: '1.200' in column 'v' can be read in two ways; give --type v=decimal-point or --type v=decimal-comma
        v,w|1,a|99999999999999999999,b # line 3: '99999999999999999999' in column 'v' is not an integer of 64 bits
        v,w|$1,a|$2,a|€3,b # line 4: '€3' in column 'v' is not a number
        v,w|1,a|2,b,c|3,d # line 3: it has more cells than the 2 of the header
        v,w|1,a|2,"b|3,d # line 3: a quote is never closed
        v,w|1,a|2,"b"c|3,d # line 3: a quoted cell does not end at a separator
        """)
    void whatIsAmbiguousOrBrokenIsNamed(String lines, String message) throws IOException {
        write("a.csv", lines.replace('|', '\n'));
        fails(1, "sort a.csv a.csv --by v", message);
    }

    @Test
    void textThatLooksLikeNumbersIsNeverTakenSilently() throws IOException {
        write("a.csv", "film\nAlien\n1917\nBrazil\n");
        assertThat(succeeds("sort a.csv b.csv --by film").err()).contains("line 2: 'Alien'", "taken as text");
        assertThat(succeeds("sort a.csv b.csv --by film --type film=text").err())
                .isEmpty();
        assertThat(folder.resolve("b.csv")).hasContent("film\n1917\nAlien\nBrazil\n");
    }

    static Stream<Arguments> savings() {
        return Stream.of("UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252")
                .flatMap(encoding -> Stream.of("\n", "\r\n", "\r")
                        .flatMap(end ->
                                Stream.of(",", ";", "\t").map(separator -> Arguments.of(encoding, end, separator))));
    }

    @ParameterizedTest
    @MethodSource("savings")
    void everyByteOfARowIsKept(String encoding, String end, String separator) throws IOException {
        String top = (encoding.startsWith("UTF") ? "\uFEFF" : "") + "Prices of März\n\n zip | Café \n";
        Function<String, byte[]> saved =
                text -> text.replace("\n", end).replace("|", separator).getBytes(Charset.forName(encoding));
        Files.write(folder.resolve("a.csv"), saved.apply(top + "00501|€\n\n \"1|\n\"\"2\"\"\" | é \n  \n1.50|\n7|Z"));
        succeeds("sort a.csv a.csv --by CAFÉ:nulls-first");
        assertThat(folder.resolve("a.csv"))
                .hasBinaryContent(saved.apply(top + "1.50|\n7|Z\n \"1|\n\"\"2\"\"\" | é \n00501|€\n"));
    }

    @Test
    void topAndQuantilesPerGroup() throws IOException {
        write("a.csv", "id;at;delay\n1;b;1,5\n2;a;\n3;;7\n4;b;4\n5;b;4\n6;\"c;d\";2\n");
        succeeds("top a.csv b.csv --by delay:desc -k 2 --per at");
        assertThat(folder.resolve("b.csv")).hasContent("id;at;delay\n2;a;\n4;b;4\n5;b;4\n6;\"c;d\";2\n3;;7\n");
        succeeds("top a.csv b.csv --by at:desc,delay -k 2");
        assertThat(folder.resolve("b.csv")).hasContent("id;at;delay\n6;\"c;d\";2\n1;b;1,5\n");
        succeeds("quantiles a.csv b.csv --of DELAY --at 0.25,1 --per at");
        assertThat(folder.resolve("b.csv")).hasContent("at;delay_q0.25;delay_q1\na;;\nb;2,75;4\n\"c;d\";2;2\n;7;7\n");
        succeeds("quantiles a.csv b.csv --of id --at 0.5 --method r1");
        assertThat(folder.resolve("b.csv")).hasContent("id_q0.5\n3\n");
    }

    @Test
    void aHeaderAloneGivesAHeader() throws IOException {
        write("a.csv", "a,b");
        succeeds("top a.csv b.csv --by a -k 3 --per b");
        assertThat(folder.resolve("b.csv")).hasContent("a,b\n");
        succeeds("quantiles a.csv b.csv --of a --at 0.5 --per b");
        assertThat(folder.resolve("b.csv")).hasContent("b,a_q0.5\n");
    }

    @Test
    void wrongCalls() throws IOException {
        write("a.csv", "a;b;B\n1;x;y\n");
        write("empty.csv", "");
        fails(2, "sort a.csv b.csv --by c", "has no column 'c', only 'a', 'b', 'B'");
        fails(2, "sort a.csv b.csv", "needs --by");
        fails(2, "sort a.csv b.arrow --by a", "cannot be written as");
        fails(2, "sort a.csv b.csv --by a --to tsv", "keeps its separator");
        fails(2, "top a.csv b.csv --by a -k -1", "must not be negative");
        fails(2, "quantiles a.csv b.csv --of a --at 50", "from 0 to 1");
        fails(2, "quantiles a.csv b.csv --of a --at 0.5 --type a=text", "quantiles need numbers");
        fails(1, "quantiles a.csv b.csv --of b --at 0.5", "line 2: 'x' in column 'b' is not a number");
        fails(1, "sort empty.csv b.csv --by a", "has no header");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }
}
