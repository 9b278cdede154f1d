package io.ibmad.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostListTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu[098-100,104],login | gpu098 gpu099 gpu100 gpu104 login | gpu[098-100,104],login
            n[9-11]                | n9 n10 n11                        | n[9-11]
            r[1-2]n[01-02]         | r1n01 r1n02 r2n01 r2n02           | r1n[01-02],r2n[01-02]
            n[1-2]-ib              | n1-ib n2-ib                       | n1-ib,n2-ib
            ' n2, n1 n01,n,n2,'    | n2 n1 n01 n                       | n,n[1-2,01]
            """)
    void readsAndWrites(String list, String hosts, String written) {
        assertThat(HostList.parse(list)).containsExactly(hosts.split(" ", -1));
        assertThat(HostList.format(HostList.parse(list))).isEqualTo(written);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu[1-2                  | brackets do not pair up
            gpu1-2]                  | brackets do not pair up
            gpu[]                    | is no number or range
            gpu[a-c]                 | is no number or range
            gpu[9-2]                 | runs backwards
            gpu[0-999999999999]      | more than 262144 hosts
            a[1-999]b[1-999]c[1-999] | more than 262144 hosts
            """)
    void saysWhyAListIsNone(String list, String why) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HostList.parse(list))
                .withMessageContaining(why);
    }

    @Property(seed = "1", tries = 300)
    void whatIsWrittenReadsBack(
            @ForAll Set<@Chars({'n', '0', '1', '9'}) @StringLength(min = 1, max = 4) String> hosts) {
        assertThat(HostList.parse(HostList.format(hosts))).containsExactlyInAnyOrderElementsOf(hosts);
    }
}
