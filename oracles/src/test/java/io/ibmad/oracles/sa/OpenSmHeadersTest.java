package io.ibmad.oracles.sa;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.attribute.Attribute;
import io.ibmad.attribute.AttributeType;
import io.ibmad.attribute.Field;
import io.ibmad.internal.wire.SaRecords;
import io.ibmad.notice.Notice;
import io.ibmad.notice.TrapDetails;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Tools;
import io.ibmad.sa.SaHeader;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares layouts and component mask bits with OpenSM's {@code ib_types.h}, through a compiled probe. */
class OpenSmHeadersTest {
    private record Reading(String structure, String hex, String field, long mask, String value) {
        byte[] bytes() {
            return HexFormat.of().parseHex(hex);
        }
    }

    private static List<Reading> readings;

    @BeforeAll
    static void runProbe(@TempDir Path directory) throws Exception {
        Tools.require(
                Files.exists(Path.of("/usr/include/infiniband/iba/ib_types.h")), "libopensm-dev is not installed");
        Path source =
                Path.of(OpenSmHeadersTest.class.getResource("opensm-layouts.c").toURI());
        Path probe = directory.resolve("probe");
        Command.tool("cc", "-I/usr/include/infiniband", "-o", probe.toString(), source.toString())
                .run()
                .output();
        readings = Command.of(probe)
                .run()
                .output()
                .strip()
                .lines()
                .map(line -> line.split(" "))
                .map(word -> new Reading(word[0], word[1], word[2], Long.parseUnsignedLong(word[3], 16), word[4]))
                .toList();
    }

    @Test
    void recordsHaveOpenSmsFieldsAndSize() {
        for (AttributeType<?> type : SaRecords.types()) {
            compareValues(type, List.of());
            assertThat(Math.ceilDiv(type.size(), 8) * 8)
                    .as("padded size of %s", type)
                    .isEqualTo(readingsOf(type).getFirst().bytes().length);
        }
    }

    @Test
    @SuppressWarnings({"rawtypes", "unchecked"})
    void queriesSetOpenSmsMaskBits() {
        SaRecords.types().forEach(type -> compareMasks((AttributeType) type));
    }

    @Test
    void headerAndNoticeHaveOpenSmsFields() throws IllegalAccessException {
        List<Field<?>> details = new ArrayList<>();
        for (var constant : TrapDetails.class.getFields()) {
            details.add((Field<?>) constant.get(null));
        }
        compareValues(SaHeader.TYPE, List.of());
        compareValues(Notice.TYPE, details);
        assertThat(readingsOf(Notice.TYPE))
                .extracting(Reading::field)
                .containsAll(details.stream().map(Field::name).toList());
    }

    @SuppressWarnings("unchecked")
    private static <A extends Attribute<A>> void compareValues(AttributeType<A> type, List<Field<?>> further) {
        List<Field<A>> fields = new ArrayList<>(type.fields());
        further.forEach(field -> fields.add((Field<A>) field));
        for (Reading reading : readingsOf(type)) {
            if (!reading.value.equals("-")) {
                A decoded = type.decode(reading.bytes());
                Field<A> field = named(fields, reading.field);
                BigInteger value = field.isNumber()
                        ? new BigInteger(Long.toUnsignedString(decoded.get(field)))
                        : new BigInteger(1, decoded.getBytes(field));
                assertThat(value).as("%s:%s", type, field).isEqualTo(new BigInteger(reading.value, 16));
            }
        }
    }

    private static <R extends SaRecord<R>> void compareMasks(AttributeType<R> type) {
        for (Reading reading : readingsOf(type)) {
            if (reading.mask != 0) {
                Field<R> field = named(type.fields(), reading.field);
                SaQuery<R> query = field.isNumber()
                        ? SaQuery.of(type).where(field, 1)
                        : SaQuery.of(type).where(field, "x");
                assertThat(query.componentMask())
                        .as("mask of %s:%s", type, field)
                        .isEqualTo(reading.mask);
            }
        }
    }

    private static List<Reading> readingsOf(AttributeType<?> type) {
        List<Reading> found = readings.stream()
                .filter(reading -> reading.structure.equals(type.name()))
                .toList();
        assertThat(found).as("readings of %s", type).isNotEmpty();
        return found;
    }

    private static <A> Field<A> named(List<Field<A>> fields, String name) {
        return fields.stream()
                .filter(field -> field.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no field " + name));
    }
}
