package io.ibmad.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.failure.MadStatus;
import io.ibmad.link.LinkSpeed;
import io.ibmad.link.LinkWidth;
import io.ibmad.link.PortState;
import io.ibmad.mad.Mad;
import io.ibmad.mad.ManagementClass;
import io.ibmad.mad.Method;
import io.ibmad.sa.Rate;
import io.ibmad.smp.NodeInfo;
import io.ibmad.smp.NodeType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code ==} compares every type that has a {@code code()}, so that a new one is tested as soon as it is declared. */
class EveryCodeTest {
    /** Applications declare management classes of their own, so only the library's constants are unique. */
    static List<Class<?>> codeTypes() {
        return Layouts.classes().stream()
                .filter(type -> Modifier.isPublic(type.getModifiers()) && !type.isEnum())
                .filter(type -> type != Code.class && type != ManagementClass.class)
                .filter(type -> Stream.of(type.getMethods())
                        .anyMatch(method -> method.getName().equals("code")))
                .toList();
    }

    @Test
    void theScanFindsThem() {
        assertThat(codeTypes()).contains(NodeType.class, PortState.class, LinkSpeed.class, Rate.class, MadStatus.class);
    }

    @ParameterizedTest
    @MethodSource("codeTypes")
    void eachCodeHasOneInstanceWhetherOrNotItIsKnown(Class<?> type) throws Exception {
        assertThat(type.getConstructors()).isEmpty();
        assertThat(Modifier.isFinal(type.getModifiers())).isTrue();
        for (int code = 0; code < 16; code++) {
            Object value = of(type, LinkSpeed.Family.EXTENDED_2, code);
            assertThat(value).isSameAs(of(type, LinkSpeed.Family.EXTENDED_2, code));
            assertThat(codeOf(value)).isEqualTo(code);
        }
        for (Object constant : Layouts.publicConstants(type, type).values()) {
            assertThat(constant).isSameAs(again(constant));
        }
        assertThatThrownBy(() -> of(type, LinkSpeed.Family.LEGACY, 0x10000))
                .hasCauseInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void everyAccessorReturnsThatInstance() throws Exception {
        List<Class<?>> codeTypes = codeTypes();
        byte[] wire = new byte[256];
        new Random(1).nextBytes(wire);
        int checked = 0;
        for (AttributeType<?> type : Layouts.all()) {
            Attribute<?> attribute = type.decode(wire);
            for (var accessor : Layouts.accessors(attribute)) {
                if (codeTypes.contains(accessor.getReturnType())) {
                    Object value = Layouts.call(accessor, attribute);
                    assertThat(value).as(accessor.toString()).isSameAs(again(value));
                    checked++;
                }
            }
        }
        assertThat(checked).isGreaterThan(15);
    }

    @Test
    void theConstantsComeBackFromTheWireFromTextAndFromSerialization() throws Exception {
        Mad reply = Mad.request(ManagementClass.SUBNET, Method.GET, NodeInfo.TYPE.id(), 0)
                .withData(NodeInfo.TYPE
                        .builder()
                        .set(NodeInfo.NODE_TYPE, 2)
                        .build()
                        .encode())
                .response(MadStatus.BUSY);
        ByteArrayOutputStream serialized = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(serialized)) {
            out.writeObject(MadStatus.BUSY);
        }

        assertThat(reply.managementClass()).isSameAs(ManagementClass.SUBNET);
        assertThat(reply.header().method()).isSameAs(Method.GET_RESPONSE);
        assertThat(reply.header().status()).isSameAs(MadStatus.BUSY);
        assertThat(reply.data(NodeInfo.TYPE).nodeType()).isSameAs(NodeType.SWITCH);
        assertThat(LinkWidth.parse("4X")).isSameAs(LinkWidth.X4);
        assertThat(LinkSpeed.parse("hdr")).isSameAs(LinkSpeed.HDR);
        assertThat(new ObjectInputStream(new ByteArrayInputStream(serialized.toByteArray())).readObject())
                .isSameAs(MadStatus.BUSY);
    }

    private static Object again(Object value) throws Exception {
        LinkSpeed.Family family = value instanceof LinkSpeed speed ? speed.family() : LinkSpeed.Family.LEGACY;
        return of(value.getClass(), family, codeOf(value));
    }

    private static Object of(Class<?> type, LinkSpeed.Family family, int code) throws Exception {
        return type == LinkSpeed.class
                ? type.getMethod("of", LinkSpeed.Family.class, int.class).invoke(null, family, code)
                : type.getMethod("of", int.class).invoke(null, code);
    }

    private static int codeOf(Object value) throws Exception {
        return (int) value.getClass().getMethod("code").invoke(value);
    }
}
