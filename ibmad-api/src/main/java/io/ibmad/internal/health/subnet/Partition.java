package io.ibmad.internal.health.subnet;

import io.ibmad.address.PKey;
import io.ibmad.topology.Port;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The members of one partition. A port with both keys is a full member. */
record Partition(int number, List<Port> full, List<Port> limited) {
    static SortedMap<Integer, Partition> all(Map<Port, Set<PKey>> tables) {
        SortedMap<Integer, Partition> partitions = new TreeMap<>();
        tables.forEach((port, keys) -> {
            for (PKey key : keys) {
                Partition partition = partitions.computeIfAbsent(
                        key.partition(), value -> new Partition(value, new ArrayList<>(), new ArrayList<>()));
                if (key.isFullMember()) {
                    partition.full.add(port);
                } else if (keys.stream().noneMatch(key::canTalkTo)) {
                    partition.limited.add(port);
                }
            }
        });
        return partitions;
    }

    static String name(int partition) {
        return new PKey(partition).toString();
    }

    Stream<Port> members() {
        return Stream.concat(full.stream(), limited.stream());
    }

    @Override
    public String toString() {
        return name(number) + " has " + full.size() + " full and " + limited.size() + " limited members";
    }
}
