package io.ibmad.cli.topology;

import static org.assertj.core.api.Assertions.assertThat;

import io.ibmad.cli.Run;
import io.ibmad.testkit.SimulatedFabric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanFilesTest {
    private final SimulatedFabric sim =
            SimulatedFabric.builder().railOptimised(4, 2, 16).build();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "host,port,switch,port\ngpu001,mlx5_0,leaf0000,1\n# gpu003,mlx5_0,leaf0000,8\ngpu002,mlx5_0,leaf0000,7",
                "#StartDevice,StartPort,EndDevice,EndPort,LinkType\r\nGPU001,GPU001 mlx5_0,LEAF0000,Port 1, Data\r\nleaf0000,Port 7,gpu002,gpu002 mlx5_0\r\n",
                "\ufeffPod 3;;\n\nSwitch;Rack;Port;Host;Port\nleaf0000;A;1,0;gpu001;mlx5_0\n;;;;\nleaf0000;A;07;gpu002;mlx5_0\n",
                "Note\tSwitch port\tHost port\tHost\tSwitch\n\"two\n# lines\"\t1\tmlx5_0\tgpu001\tleaf0000\n# spare\n# 12\t7\tmlx5_0\tgpu002\tleaf0000\n"
            })
    void readsAPlanAsSpreadsheetsSaveIt(String csv) throws IOException {
        Run run = verify(csv);

        assertThat(run.out())
                .startsWith("Move the cable of gpu002 mlx5_0 from leaf0000 port 2 to leaf0000 port 7\n")
                .contains("Planned cables: 2; 1 in place, 1 miscabled.");
        assertThat(run.status()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu001,mlx5_0,leaf0000,1                               | no row names the columns
            port,host,port,switch~1,gpu001,1,leaf0000              | each with a port to its right
            host,port,switch,port                                  | it holds no cables
            host,port,switch,port,host~a,1,b,1,c                   | line 1: two columns are named 'host'
            host,port,switch,port~a,1,b,1~,2,b,2                   | line 3: a cable needs a device at each end
            host,port,switch,port,note~a,1,b,1,"3 m~a,2,b,2        | line 2: a quote is never closed
            host,port,switch,port~a,1,b,1~switch,port,host,port    | line 3: a second header
            """)
    void refusesWhatItWouldMisread(String csv, String message) throws IOException {
        Run run = verify(csv.replace('~', '\n'));

        assertThat(run.err()).contains(message);
        assertThat(run.status()).isEqualTo(2);
    }

    @Test
    void aWrittenPlanKeepsNamesTextAndReadsBack() throws IOException {
        List<String> names = List.of("=SUM(1,2)", "MAR1", "a;@b");
        sim.node("leaf0000").setDescription(names.get(0));
        sim.node("leaf0001").setDescription(names.get(1));
        sim.node("spine0000").setDescription(names.get(2));
        sim.node("gpu002 mlx5_0").setDescription("0012 mlx5_0");

        String csv = Run.on(sim.host(), "ibnetdiscover", "--plan").out();

        assertThat(csv).contains("gpu001,mlx5_0,\"'=SUM(1,2)\",1\n", ",'MAR1,", ",a;'@b,", "\n'0012,mlx5_0,");
        assertThat(verify(csv).status()).isZero();
    }

    @Test
    void aCableThatCannotBeVerifiedIsNotFine() throws IOException {
        sim.node("leaf0000").setDescription("Quantum Mellanox Technologies");

        Run run = verify("host,port,switch,port\ngpu001,mlx5_0,leaf0000,1");

        assertThat(run.out()).contains("0 in place, 1 not verified");
        assertThat(run.status()).isEqualTo(3);
    }

    @Test
    void healthAndJsonTakeAPlan() throws IOException {
        verify("host,port,switch,port\ngpu009,mlx5_0,leaf0000,7");

        assertThat(Run.on(sim.host(), "health", "--expect", file()).out())
                .contains("WARNING: Connect or power on gpu009", "1 planned cable");
        assertThat(Run.on(sim.host(), "ibnetverify", "--json", "-f", file()).out())
                .contains("\"DEVICE_MISSING\"", "\"gpu009\"");
    }

    private Run verify(String csv) throws IOException {
        Files.writeString(Path.of(file()), csv);
        return Run.on(sim.host(), "ibnetverify", "-f", file());
    }

    private String file() {
        return folder.resolve("plan.CSV").toString();
    }
}
