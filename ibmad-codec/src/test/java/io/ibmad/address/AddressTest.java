package io.ibmad.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @Test
    void numbersAreDecimalOrHex() {
        assertThat(Lid.parse("26")).isEqualTo(Lid.parse("0X1A")).hasToString("26");
        assertThat(Guid.parse("0002:c903:0000:1234")).hasToString("0x0002c90300001234");
        assertThat(Guid.parse("0xb8599f0300000010")).isGreaterThan(Guid.parse("0x1"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "0x", "-1", "1a", "65536", "010", "1 ", "0x-1", "0x1ffffffffffffffff", "18446744073709551615"
            })
    void anUnclearLidIsRefused(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> Lid.parse(text)).withMessageStartingWith("LID");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "::",
                "::1",
                "fe80::",
                "fe80::2:c903:0:1234",
                "ff12:401b:ffff::ffff:ffff",
                "1:0:2:3:4:5:6:7",
                "1::2:0:0:3:4"
            })
    void gidsPrintInTheShortestForm(String text) {
        assertThat(Gid.parse(text)).hasToString(text);
    }

    @Property(seed = "1")
    void everyGidSurvivesPrinting(@ForAll long prefix, @ForAll long interfaceId) {
        Gid gid = new Gid(prefix, interfaceId);
        assertThat(Gid.parse(gid.toString())).isEqualTo(gid);
    }

    @Test
    void aRouteCountsItsHopsAfterTheLeadingZero() {
        assertThat(DirectedRoute.parse("0,1,200"))
                .isEqualTo(DirectedRoute.of(1, 200))
                .hasToString("0,1,200");
        assertThat(DirectedRoute.parse("0" + ",1".repeat(63)).hopCount()).isEqualTo(63);
        for (String text : new String[] {"1,5", "0,", "0,0", "0,255", "0" + ",1".repeat(64)}) {
            assertThatIllegalArgumentException().isThrownBy(() -> DirectedRoute.parse(text));
        }
    }
}
