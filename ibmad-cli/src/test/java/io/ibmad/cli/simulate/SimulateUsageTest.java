package io.ibmad.cli.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulateUsageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            simulate                     | Name the program to run after '--'
            simulate ibstat              | Name the program to run after '--'
            simulate --no-sm --          | Name the program to run after '--'
            simulate a b -- true         | Only one topology file
            simulate absent.topo -- true | absent.topo: there is no such file
            --sim simulate -- true       | --sim does not apply
            simulate --from=a -- true    | --from does not apply
            --from=a simulate -- true    | --from does not apply
            simulate --json -- true      | --json does not apply
            """)
    void aMistakeIsNamed(String line, String reason) {
        Run run = Run.of(line.split(" ", -1));

        assertThat(run.err()).contains(reason).hasLineCount(1);
        assertThat(run.status()).isEqualTo(2);
    }
}
