package io.ibmad.oracles.phy;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.attribute.Field;
import io.ibmad.internal.register.Access;
import io.ibmad.internal.register.Registers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Compares the ID, page and every field of each access register with mstflint's XML tables. */
class RegisterFieldsTest {
    private static final List<Table> TABLES = new ArrayList<>();

    /** The fields that were widened after mstflint 4.31, each with the bits that it has gained at its top. */
    private static final Map<String, Integer> WIDENED = Map.of("high_val", 2, "low_val", 2);

    /** The bins of PPHCR in 4.31. Later releases have more, at the same stride. */
    private static final int OLD_BINS = 16;

    private record Place(int offset, int width, String access) {}

    @BeforeAll
    static void load() throws Exception {
        for (String device : List.of("switch", "hca")) {
            Path file = Mstflint.file("root/usr/share/mstflint/prm_dbs/" + device + "/ext/register_access_table.adb");
            NodeList nodes = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(file.toFile())
                    .getElementsByTagName("node");
            TABLES.add(new Table(
                    elements(nodes).collect(Collectors.toMap(node -> node.getAttribute("name"), node -> node))));
        }
    }

    static Stream<Named<Access<?>>> registers() {
        return Registers.ALL.stream().map(register -> Named.of(register.type().name(), register));
    }

    @ParameterizedTest
    @MethodSource("registers")
    void everyFieldIsWhereTheTablesHaveIt(Access<?> register) {
        List<Map<String, Place>> layouts = TABLES.stream()
                .flatMap(table -> table.layout(register).stream())
                .toList();
        assertThat(layouts).as("tables that have the register under its ID").isNotEmpty();
        for (Map<String, Place> layout : layouts) {
            for (Field<?> field : register.type().fields()) {
                Place place = find(field.name(), layout);
                // The advice is cut where the first block ends.
                int width = Math.min(place.width(), Byte.SIZE * Access.BLOCK_SIZE - place.offset());
                assertThat(field.offset() + "/" + field.width())
                        .as(field.name())
                        .isEqualTo(place.offset() + "/" + width);
            }
            assertThat(register.index())
                    .as("what a request may set")
                    .allMatch(field -> find(field.name(), layout).access().equals("INDEX")
                            || field.name().equals("module_info_ext"));
        }
    }

    private static Place find(String name, Map<String, Place> layout) {
        String series = name.replaceFirst("\\d+$", "");
        if (WIDENED.containsKey(series)) {
            int bin = Integer.parseInt(name.substring(series.length()));
            Place old = layout.get(series + bin % OLD_BINS);
            int gained = WIDENED.get(series);
            return new Place(
                    old.offset() + (bin - bin % OLD_BINS) * Integer.SIZE - gained, old.width() + gained, old.access());
        }
        // The tables cut a wide number in two.
        for (List<String> halves : List.of(List.of("_high", "_low"), List.of("_msb", ""))) {
            Place top = layout.get(name + halves.getFirst());
            if (top != null) {
                Place bottom = layout.get(name + halves.getLast());
                assertThat(bottom.offset()).as(name).isEqualTo(top.offset() + top.width());
                return new Place(top.offset(), top.width() + bottom.width(), top.access());
            }
        }
        assertThat(layout).containsKey(name);
        return layout.get(name);
    }

    private static Stream<Element> elements(NodeList list) {
        return IntStream.range(0, list.getLength()).mapToObj(i -> (Element) list.item(i));
    }

    private static Stream<Element> fieldsOf(Element node) {
        return elements(node.getElementsByTagName("field"));
    }

    private record Table(Map<String, Element> nodes) {
        /** The fields of a register's page by name. Those of an array are there whole, and with each index. */
        Optional<Map<String, Place>> layout(Access<?> register) {
            String name = register.type().name().split(" ", 2)[0];
            boolean hasId = allFields()
                    .anyMatch(field -> valueOf(name, field) == register.type().id());
            return allFields()
                    .filter(field -> hasId && field.getAttribute("selected_by").equals(name))
                    .findFirst()
                    .map(entry -> {
                        Map<String, Place> layout = new HashMap<>();
                        add(nodes.get(entry.getAttribute("subnode")), 0, "", register, layout);
                        return layout;
                    });
        }

        private Stream<Element> allFields() {
            return nodes.values().stream().flatMap(RegisterFieldsTest::fieldsOf);
        }

        private void add(Element node, int base, String suffix, Access<?> register, Map<String, Place> layout) {
            fieldsOf(node).forEach(field -> {
                int width = bits(field.getAttribute("size"));
                int offset = bits(field.getAttribute("offset"));
                // A field within a word counts from the word's low end.
                int start = base + (width < Integer.SIZE ? offset / 32 * 32 + 32 - offset % 32 - width : offset);
                layout.putIfAbsent(
                        field.getAttribute("name") + suffix, new Place(start, width, field.getAttribute("access")));
                Element inner = nodes.get(field.getAttribute("subnode"));
                int count =
                        field.hasAttribute("high_bound") ? Integer.parseInt(field.getAttribute("high_bound")) + 1 : 0;
                for (int i = 0; i < count; i++) {
                    layout.put(field.getAttribute("name") + i, new Place(start + i * width / count, width / count, ""));
                    if (inner != null) {
                        add(inner, start + i * width / count, "" + i, register, layout);
                    }
                }
                if (inner != null && count == 0) {
                    add(
                            inner.hasAttribute("attr_is_union") ? member(inner, node, register) : inner,
                            start,
                            suffix,
                            register,
                            layout);
                }
            });
        }

        /** The member of a union that the register's page selects. Within a page it is InfiniBand's, or the first. */
        private Element member(Element union, Element parent, Access<?> register) {
            Predicate<Element> isPage = member -> Stream.ofNullable(register.page())
                    .anyMatch(page -> fieldsOf(parent)
                            .anyMatch(selector -> selector.getAttribute("name")
                                            .equals(page.selector().name())
                                    && valueOf(member.getAttribute("selected_by"), selector) == page.value()));
            return nodes.get(fieldsOf(union)
                    .filter(isPage)
                    .findFirst()
                    .or(() -> fieldsOf(union)
                            .filter(member -> member.getAttribute("selected_by").equals("InfiniBand"))
                            .findFirst())
                    .orElseGet(() -> fieldsOf(union).findFirst().orElseThrow())
                    .getAttribute("subnode"));
        }

        private static int valueOf(String constant, Element field) {
            return Stream.of(field.getAttribute("enum").split(",", -1))
                    .filter(pair -> pair.startsWith(constant + "="))
                    .mapToInt(pair ->
                            Long.decode(pair.substring(constant.length() + 1)).intValue())
                    .findFirst()
                    .orElse(-1);
        }

        /** Reads {@code 0x1c.8}: bytes, and then bits. */
        private static int bits(String text) {
            String[] parts = (text + ".0").split("\\.", -1);
            return (parts[0].isEmpty() ? 0 : Byte.SIZE * Integer.decode(parts[0])) + Integer.parseInt(parts[1]);
        }
    }
}
