package io.ibmad.internal.snapshot.ibdiagnet;

import io.ibmad.address.Guid;
import io.ibmad.address.LidPort;
import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.internal.codec.Numbers;
import io.ibmad.text.Text;
import io.ibmad.topology.PortId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** A row of a table. Its cells are found by the name of their column, in any case. */
record Row(String table, Map<String, Integer> columns, List<String> cells) {
    /** The ways in which ibdiagnet says that it has no value. */
    private static final Set<String> MISSING = Set.of("n/a", "-1", "0xfffffffffffffffe");

    Row {
        // The empty cells that a spreadsheet adds to a header all have the same name.
        int named = columns.size() - (columns.containsKey("") ? 1 : 0);
        if (cells.size() < named || !cells.stream().skip(named).allMatch(String::isEmpty)) {
            throw new IllegalArgumentException(
                    "the row has " + cells.size() + " cells, and the table " + table + " has " + named + " columns");
        }
    }

    String text(String column) {
        return cell(column)
                .orElseThrow(() -> new IllegalArgumentException("the table " + table + " has no column " + column));
    }

    /** The number in a column, unless the table lacks the column or the row the value. */
    OptionalLong find(String column) {
        String text = cell(column).orElse("n/a").toLowerCase(Locale.ROOT);
        if (MISSING.contains(text)) {
            return OptionalLong.empty();
        }
        try {
            return OptionalLong.of(
                    text.startsWith("0x")
                            ? Long.parseUnsignedLong(text.substring(2), 16)
                            : Long.parseUnsignedLong(text));
        } catch (NumberFormatException _) {
            throw new IllegalArgumentException(column + " '" + Text.excerpt(text) + "' is not a whole number");
        }
    }

    long number(String column) {
        String text = text(column);
        return find(column)
                .orElseThrow(() -> new IllegalArgumentException(
                        column + " is '" + Text.excerpt(text) + "', and must have a value"));
    }

    int number(String column, int most) {
        return Numbers.checkRange(column, Math.clamp(number(column), -1, Integer.MAX_VALUE), 0, most);
    }

    /** The port that the row is about. The tables name its number in three ways. */
    PortId port() {
        String column = Stream.of("PortNum", "PortNumber")
                .filter(name -> cell(name).isPresent())
                .findFirst()
                .orElse("LocalPortNum");
        return new PortId(node(), number(column, LidPort.MAX_PORT));
    }

    Guid node() {
        return new Guid(number("NodeGUID"));
    }

    /** Puts the row's values back into an attribute. A field without a value stays zero, as an agent leaves it. */
    <A extends Attribute<A>> AttributeBuilder<A> fill(Columns<A> from) {
        AttributeBuilder<A> attribute = from.type().builder();
        from.fields().forEach((column, field) -> find(column).ifPresent(value -> attribute.set(field, value)));
        return attribute;
    }

    /** As {@link #fill}, where a field that stayed zero would mislead. */
    <A extends Attribute<A>> AttributeBuilder<A> fillAll(Columns<A> from) {
        from.fields().keySet().forEach(this::number);
        return fill(from);
    }

    private Optional<String> cell(String column) {
        return Optional.ofNullable(columns.get(column.toLowerCase(Locale.ROOT)))
                .filter(index -> index < cells.size())
                .map(cells::get);
    }
}
