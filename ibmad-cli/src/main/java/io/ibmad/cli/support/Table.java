package io.ibmad.cli.support;

import io.ibmad.text.Text;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Text in aligned columns. */
public final class Table {
    private final List<String[]> rows = new ArrayList<>();
    private final boolean[] leftAligned;
    private final int[] widths;

    /** Starts with the headings. A column is aligned right, unless its heading ends in a space. */
    public Table(String... headings) {
        leftAligned = new boolean[headings.length];
        widths = new int[headings.length];
        for (int column = 0; column < headings.length; column++) {
            leftAligned[column] = headings[column].endsWith(" ");
        }
        add(Arrays.stream(headings).map(String::strip).toArray());
    }

    /** Adds a row, with one cell for each heading. */
    public void add(Object... cells) {
        String[] row = new String[widths.length];
        for (int column = 0; column < row.length; column++) {
            row[column] = Text.printable(cells[column].toString());
            widths[column] = Math.max(widths[column], row[column].length());
        }
        rows.add(row);
    }

    /** Prints the headings and all rows. */
    public void print(PrintWriter out) {
        StringBuilder line = new StringBuilder();
        for (String[] row : rows) {
            line.setLength(0);
            for (int column = 0; column < row.length; column++) {
                int padding = widths[column] - row[column].length();
                line.repeat(' ', leftAligned[column] ? 0 : padding)
                        .append(row[column])
                        .repeat(' ', leftAligned[column] ? padding + 2 : 2);
            }
            out.println(line.toString().stripTrailing());
        }
    }
}
