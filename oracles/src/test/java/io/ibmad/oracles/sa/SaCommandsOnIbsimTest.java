package io.ibmad.oracles.sa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ibmad.EndPort;
import io.ibmad.Fabric;
import io.ibmad.SubnetAdministration;
import io.ibmad.address.Gid;
import io.ibmad.address.Guid;
import io.ibmad.address.Lid;
import io.ibmad.attribute.Field;
import io.ibmad.failure.NotFoundException;
import io.ibmad.notice.InformInfo;
import io.ibmad.oracles.support.Command;
import io.ibmad.oracles.support.Ibsim;
import io.ibmad.oracles.support.Repository;
import io.ibmad.oracles.support.Result;
import io.ibmad.oracles.support.Services;
import io.ibmad.oracles.support.SideBySide;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.record.InformInfoRecord;
import io.ibmad.sa.record.McMemberRecord;
import io.ibmad.sa.record.NodeRecord;
import io.ibmad.sa.record.ServiceRecord;
import io.ibmad.sa.record.SwitchInfoRecord;
import io.ibmad.smp.SwitchInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Compares saquery and ibaddr with their C namesakes, on a subnet with an LMC and a prefix of its own. */
class SaCommandsOnIbsimTest {
    /** Hosts have LIDs 2, 6, 8 and 12 and the one after; their switches 4 and 10. Every table here fits the 168 bytes that ibsim delivers. */
    private static final List<String> LINES = List.of(
            "saquery -c",
            "saquery CPI",
            "saquery NR 4",
            "saquery NodeRecord 7",
            "saquery 2",
            "saquery PIR 4/0",
            "saquery PIR 6/1/0x80",
            "saquery -K --smkey 1 PIR 4/2",
            "saquery -s",
            "saquery SWIR",
            "saquery SWIR 10",
            "saquery -K SMIR",
            "saquery LR 4",
            "saquery -x 4/3 14/1",
            "saquery GIR 6/0",
            "saquery LFTR 4/0",
            "saquery MFTR 4/0/0",
            "saquery --smkey 1 PKTR 6/1/0",
            "saquery SL2VL 4/1/2",
            "saquery VLAR 4/1/1",
            "saquery -I",
            "saquery -K --smkey 1 IIR fec0::42:2:c903:0:31",
            "saquery --src-to-dst 2:12",
            "saquery --sgid-to-dgid fec0::42:2:c903:0:11-fec0::42:2:c903:0:61 -n 2",
            "saquery PR --slid 3 --dlid 13 --sl 0 -M 0x84 -R 0x03 -r 1 -n 1 --pkey 0xffff",
            "saquery -g",
            "saquery -m",
            "saquery -m 0xC000",
            "saquery --smkey 1 MCMR --mlid 0xc000",
            "saquery MCMR --mgid ff12:401b:ffff::ffff:ffff -M 0x45",
            "saquery -O 2",
            "saquery -U 0x0002c90300000011",
            "saquery -N node00000",
            "saquery -L node00000",
            "saquery -l node00000",
            "saquery -G node00000",
            "ibaddr",
            "ibaddr 7",
            "ibaddr 4",
            "ibaddr -l 6",
            "ibaddr -L 13",
            "ibaddr -g 12",
            "ibaddr -g -L 8",
            "ibaddr -G 0x0002c90300000061",
            "ibaddr -D 0,1,2");

    @AutoClose
    static Ibsim ibsim;

    @BeforeAll
    static void start() throws IOException {
        String topology = Files.readString(Repository.fabric("4-hosts.topo")).replace(" mlx5_0", "");
        ibsim = Ibsim.ofText(topology, Map.of("OPENSM_ARGS", "--lmc 1 --subnet_prefix 0xfec0000000000042"));
        ibsim.attach(Command.java(Populate.class))
                .with(Map.of("SIM_HOST", "H-0002c90300000030"))
                .run()
                .output();
        ibsim.java(Join.class).output();
        ibsim.resweep();
    }

    @Test
    void printWhatTheCToolsPrint() throws IOException {
        List<SideBySide.Run> ours = SideBySide.ours(ibsim, LINES);
        List<SideBySide.Run> theirs = SideBySide.theirs(ibsim, LINES);
        for (int i = 0; i < LINES.size(); i++) {
            assertThat(steady(ours.get(i).output()))
                    .as(LINES.get(i))
                    .isNotEmpty()
                    .isEqualTo(steady(theirs.get(i).output()));
            assertThat(ours.get(i).err()).as(LINES.get(i)).isEmpty();
        }
    }

    @Test
    void aTableThatIbsimCutsFailsInsteadOfPassingForComplete() {
        Result result = ibsim.ibmad("saquery", "NR");
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("NodeRecord table: it is truncated");
    }

    @Test
    void theLibraryResolvesJoinsAndSubscribes() {
        assertThat(ibsim.java(LibraryChecks.class).output()).isEqualTo("passed\n");
    }

    /** The subnet manager's activity count rises with each of its requests. */
    private static String steady(String output) {
        return output.replaceAll("(ActCount\\.+)\\d+", "$1");
    }

    /** Leaves a membership, a service and a subscription behind, so that their tables are not empty. */
    public static final class Populate {
        public static void main(String[] args) {
            Services.register("scratch");
            Join.main();
            Fabric.open().administration().subscribe(_ -> {});
        }
    }

    /** Joins the broadcast group. A switch gets a multicast table once two ports have. */
    public static final class Join {
        public static void main(String... args) {
            try (Fabric fabric = Fabric.builder().allowWrites().open()) {
                fabric.administration().join(Gid.parse("ff12:401b:ffff::ffff:ffff"));
            }
        }
    }

    /** Runs under ibsim, and fails with an assertion error. */
    public static final class LibraryChecks {
        public static void main(String[] args) {
            try (Fabric fabric = Fabric.builder().allowWrites().smKey(1).open()) {
                SubnetAdministration administration = fabric.administration();
                EndPort host = new EndPort(new Lid(12), 1, Gid.parse("fec0::42:2:c903:0:61"));
                assertThat(List.of(new Lid(13), host.guid(), host.gid(), Gid.parse("fe80::2:c903:0:61")))
                        .map(administration::resolve)
                        .containsOnly(host);
                assertThat(administration.resolve(new Guid(0xb8599f0300000050L)).lastLid())
                        .isEqualTo(new Lid(10));
                assertThatThrownBy(() -> administration.resolve(new Guid(77))).isInstanceOf(NotFoundException.class);
                assertThat(administration.paths(new Lid(2), host.guid()))
                        .extracting(path -> path.dlid().value())
                        .containsExactlyInAnyOrder(12, 13);
                assertThat(administration.getTable(NodeRecord.describedAs("nobody")))
                        .isEmpty();

                // OpenSM itself ignores this field.
                SaQuery<SwitchInfoRecord> leaf =
                        SaQuery.of(SwitchInfoRecord.TYPE).where(SwitchInfoRecord.LID, 4);
                Field<SwitchInfoRecord> top = SwitchInfoRecord.field(SwitchInfo.LINEAR_FDB_TOP);
                assertThat(administration.getTable(leaf.where(top, 15))).hasSize(1);
                assertThat(administration.getTable(leaf.where(top, 16))).isEmpty();
                assertThatThrownBy(() -> administration.get(leaf.where(top, 16)))
                        .isInstanceOf(NotFoundException.class);

                ServiceRecord service =
                        administration.get(SaQuery.of(ServiceRecord.TYPE).where(ServiceRecord.SERVICE_NAME, "scratch"));
                assertThat(service.get(ServiceRecord.DATA_16.get(2))).isEqualTo(0xbeef);
                assertThat(service.get(ServiceRecord.DATA_64.get(0))).isEqualTo(0x1111);

                Gid group = Gid.parse("ff12:1234:ffff::1");
                SaQuery<McMemberRecord> members =
                        SaQuery.of(McMemberRecord.TYPE).where(McMemberRecord.MGID, group);
                assertThatThrownBy(() -> administration.join(group)).hasMessageContaining("too few fields");
                administration.join(administration
                        .membership(group)
                        .where(McMemberRecord.Q_KEY, 7)
                        .where(McMemberRecord.P_KEY, 0xffff)
                        .where(McMemberRecord.SERVICE_LEVEL, 0)
                        .where(McMemberRecord.FLOW_LABEL, 0)
                        .where(McMemberRecord.TRAFFIC_CLASS, 0));
                assertThat(administration.get(members).portGid())
                        .isEqualTo(fabric.localPort().gid());
                administration.leave(group);
                assertThat(administration.getTable(members)).isEmpty();

                SaQuery<InformInfoRecord> ours = SaQuery.of(InformInfoRecord.TYPE)
                        .where(
                                InformInfoRecord.SUBSCRIBER_GID,
                                fabric.localPort().gid());
                try (var _ = administration.subscribe(_ -> {})) {
                    assertThat(administration.get(ours).informInfo()).isEqualTo(InformInfo.allTraps(true));
                }
                assertThat(administration.getTable(ours)).isEmpty();
            }
            System.out.println("passed");
        }
    }
}
