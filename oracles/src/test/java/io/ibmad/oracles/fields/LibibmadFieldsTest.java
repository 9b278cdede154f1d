package io.ibmad.oracles.fields;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeBuilder;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.mad.MadHeader;
import io.ibmad.oracles.fields.Libibmad.CField;
import io.ibmad.oracles.support.Repository;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Reads, writes and prints every field that libibmad also knows, with both libraries, on random bytes. */
class LibibmadFieldsTest {
    private static final int ROUNDS = 48;

    private static Libibmad libibmad;
    private static List<AttributeType<?>> types;

    @BeforeAll
    static void load() throws IOException, ReflectiveOperationException {
        libibmad = new Libibmad();
        types = new ArrayList<>();
        Path sources = Repository.root().resolve("ibmad-codec/src/main/java");
        try (Stream<Path> files = Files.walk(sources.resolve("io")).sorted()) {
            // RegisterFieldsTest compares the access registers, which libibmad does not have.
            for (Path file : files.filter(path -> path.toString().matches(".*/[A-Z]\\w*\\.java"))
                    .filter(path -> !path.getParent().endsWith("register"))
                    .toList()) {
                addTypesOf(Class.forName(
                        sources.relativize(file).toString().replace(".java", "").replace('/', '.')));
            }
        }
    }

    private static void addTypesOf(Class<?> owner) throws IllegalAccessException {
        for (java.lang.reflect.Field constant : owner.getFields()) {
            if (constant.getType() == AttributeType.class) {
                types.add((AttributeType<?>) constant.get(null));
            }
        }
        for (Class<?> nested : owner.getDeclaredClasses()) {
            addTypesOf(nested);
        }
    }

    @Test
    void everyTypeIsComparedOrKnownToBeMissingFromLibibmad() {
        assertThat(types.stream().map(AttributeType::name))
                .as("the types that Counterparts must list")
                .containsExactlyInAnyOrderElementsOf(Counterparts.listedTypes());
    }

    @Test
    void everyRowOfLibibmadIsComparedOrLeftOutForAReason() {
        assertThat(libibmad.fields())
                .filteredOn(row -> !Counterparts.isLeftOut(row))
                .filteredOn(row -> types.stream().noneMatch(type -> Counterparts.belongsTo(row, type)))
                .isEmpty();
    }

    @TestFactory
    Stream<DynamicTest> fieldsAgree() {
        return types.stream()
                .filter(Counterparts::isInLibibmad)
                .map(type -> dynamicTest(type.name(), () -> compare(type)));
    }

    private static <A extends Attribute<A>> void compare(AttributeType<A> type) {
        List<CField> rows = libibmad.fields().stream()
                .filter(row -> Counterparts.belongsTo(row, type) && !Counterparts.isLeftOut(row))
                .toList();
        assertThat(rows).as("libibmad's rows for %s", type).isNotEmpty();
        List<String> problems = new ArrayList<>();
        for (CField row : rows) {
            Field<A> field = Counterparts.find(row, type).orElse(null);
            String difference = field == null ? "no counterpart" : difference(type, field, row);
            // A listed error that has gone is a problem too: the list must not hide a later one of ours.
            if (difference.isEmpty() == Counterparts.isUpstreamError(row)) {
                problems.add(type + " " + row + ": " + (difference.isEmpty() ? "agrees now" : difference));
            }
        }
        assertThat(problems).isEmpty();
    }

    private static <A extends Attribute<A>> String difference(AttributeType<A> type, Field<A> field, CField row) {
        Random random = new Random(row.index());
        for (int round = 0; round < ROUNDS; round++) {
            byte[] wire = randomBytes(random);
            A ours = type.decode(wire);
            if (!Arrays.equals(libibmad.read(row, wire), asInC(ours, field))) {
                return "reads differently";
            }
            A source = type.decode(randomBytes(random));
            byte[] written = wire.clone();
            copy(field, source, ours.toBuilder()).encode(written, 0);
            if (!Arrays.equals(libibmad.write(row, wire, asInC(source, field)), written)) {
                return "writes differently";
            }
        }
        return Counterparts.printsAlike(type, field) ? printingDifference(type, field, row) : "";
    }

    /** Tries every code of a narrow field, and random values of a wide one. */
    private static <A extends Attribute<A>> String printingDifference(
            AttributeType<A> type, Field<A> field, CField row) {
        if (!field.label().equals(row.label())) {
            return "is labelled " + field.label();
        }
        Random random = new Random(row.index());
        boolean narrow = field.width() <= Byte.SIZE;
        for (int round = 0; round < (narrow ? field.max() + 1 : ROUNDS); round++) {
            byte[] wire = randomBytes(random);
            if (row.id().equals("PORT_LINK_WIDTH_ACTIVE")) {
                // libibmad writes a warning to standard error for each unknown width.
                field.set(wire, 0, 1L << (round % 5));
            } else if (narrow) {
                field.set(wire, 0, round);
            }
            String dump = type.decode(wire).dump(List.of(field), true);
            String ours = dump.substring(Math.max(32, field.label().length()) + 1, dump.length() - 1);
            String theirs = libibmad.print(row, wire);
            if (!ours.equals(theirs)) {
                return "prints " + ours + ", not " + theirs;
            }
        }
        return "";
    }

    private static <A extends Attribute<A>> A copy(Field<A> field, A from, AttributeBuilder<A> to) {
        return (field.isNumber() ? to.set(field, from.get(field)) : to.set(field, from.getBytes(field))).build();
    }

    private static <A extends Attribute<A>> byte[] asInC(A attribute, Field<A> field) {
        ByteBuffer value = ByteBuffer.allocate(Libibmad.VALUE_SIZE).order(ByteOrder.nativeOrder());
        if (field.width() <= Integer.SIZE) {
            value.putInt((int) attribute.get(field));
        } else if (field.isNumber()) {
            value.putLong(attribute.get(field));
        } else {
            value.put(attribute.getBytes(field));
        }
        return value.array();
    }

    private static byte[] randomBytes(Random random) {
        byte[] bytes = new byte[MadHeader.MAD_SIZE];
        random.nextBytes(bytes);
        return bytes;
    }
}
