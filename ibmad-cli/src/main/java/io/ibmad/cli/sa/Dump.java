package io.ibmad.cli.sa;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.Field;
import io.ibmad.attribute.Format;
import io.ibmad.internal.codec.Numbers;
import java.util.Locale;

/** Writes one record in saquery's layout: a title, then indented labels that dots lead to their values. */
final class Dump<A extends Attribute<A>> {
    private final StringBuilder text = new StringBuilder();
    private final A record;
    private final int columns;

    Dump(A record, String title, int columns) {
        this.record = record;
        this.columns = columns;
        text.append(title).append(":\n");
    }

    /** Neighbouring fields as one number, which is how saquery shows those that share a byte or a word. */
    static <A> Field<A> span(Field<A> first, Field<A> last) {
        int width = last.offset() + last.width() - first.offset();
        return new Field<>(first.name(), first.label(), first.offset(), width, Format.Plain.HEX);
    }

    /** The reserved bytes that follow a field. */
    static <A> Field<A> after(Field<A> field, int bits) {
        return new Field<>("Reserved", "reserved", field.offset() + field.width(), bits, Format.Plain.HEX);
    }

    Dump<A> decimal(String label, Field<A> field) {
        return value(label, record.get(field));
    }

    /** Adds a field in hex, with capital letters and no leading zeros. */
    Dump<A> hex(String label, Field<A> field) {
        return hex(label, field, 1);
    }

    Dump<A> hex(String label, Field<A> field, int digits) {
        return value(
                label,
                "0x" + Numbers.hex(record.get(field), digits).substring(2).toUpperCase(Locale.ROOT));
    }

    Dump<A> lowerHex(String label, Field<A> field) {
        return value(label, Numbers.hex(record.get(field), 1));
    }

    /** Adds a field in its own format, with a key hidden. */
    Dump<A> field(String label, Field<A> field) {
        return value(label, record.print(field, false));
    }

    Dump<A> value(String label, Object value) {
        return line(label + ".".repeat(Math.max(0, columns - label.length())) + value);
    }

    Dump<A> line(String line) {
        return raw("\t\t" + line);
    }

    Dump<A> raw(String line) {
        text.append(line).append('\n');
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
