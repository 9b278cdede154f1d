package io.ibmad.internal.health.devices;

import static io.ibmad.internal.wording.Words.count;
import static io.ibmad.internal.wording.Words.place;

import io.ibmad.health.check.Check;
import io.ibmad.health.check.Evidence;
import io.ibmad.health.check.Finding;
import io.ibmad.health.check.Problem;
import io.ibmad.health.check.Severity;
import io.ibmad.health.check.Verdict;
import io.ibmad.topology.Port;
import io.ibmad.vendor.GeneralInfo;
import io.ibmad.vendor.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Devices of one model, which is a chip and a PSID, run the same firmware. */
public final class FirmwareCheck implements Check {
    @Override
    public String name() {
        return "firmware";
    }

    @Override
    public void run(Evidence evidence, Verdict verdict) {
        Map<Port, GeneralInfo> devices = evidence.firmware();
        if (devices.isEmpty()) {
            if (evidence.isComplete() && !evidence.activeEndPorts().isEmpty()) {
                verdict.notApplicable("no firmware versions are available");
            } else {
                verdict.notRun("no device told its firmware");
            }
            return;
        }
        Map<String, TreeMap<Version, List<Port>>> models = new TreeMap<>();
        devices.forEach((port, info) -> models.computeIfAbsent(
                        "0x" + Integer.toHexString(info.deviceId()) + " " + info.psid(), _ -> new TreeMap<>())
                .computeIfAbsent(info.firmwareVersion(), _ -> new ArrayList<>())
                .add(port));
        verdict.checked(count(devices.size(), "device") + " of " + count(models.size(), "model"));
        models.forEach((model, versions) -> {
            if (versions.size() > 1) {
                verdict.add(mixed(model, versions));
            }
        });
    }

    private static Finding mixed(String model, SortedMap<Version, List<Port>> versions) {
        Version latest = versions.lastKey();
        return new Finding(
                Problem.MIXED_FIRMWARE,
                Severity.WARNING,
                "Devices of model " + model + " run " + versions.size() + " firmware versions",
                versions.headMap(latest).values().stream().flatMap(List::stream).toList(),
                versions.reversed().entrySet().stream()
                        .map(version -> version.getKey() + " on "
                                + count(version.getValue().size(), "device") + ", such as "
                                + place(version.getValue().getFirst()))
                        .toList(),
                "Bring them to one version. Those listed are behind " + latest + ".");
    }
}
