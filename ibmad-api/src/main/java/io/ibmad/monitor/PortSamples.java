package io.ibmad.monitor;

import io.ibmad.internal.rates.Steps;
import io.ibmad.topology.PortId;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.RandomAccess;
import java.util.stream.IntStream;

/** The ports of one sample. They are kept flat, and each becomes an object only when somebody asks for it. */
final class PortSamples extends AbstractList<PortSample> implements RandomAccess {
    private final List<PortStatus> statuses;
    private final Steps steps;
    private final Map<PortId, Integer> rows;

    /** The steps and rows may go on past the standings, with ports that appear in no sample. */
    PortSamples(List<PortStatus> statuses, Steps steps, Map<PortId, Integer> rows) {
        this.statuses = statuses;
        this.steps = steps;
        this.rows = rows;
    }

    @Override
    public int size() {
        return statuses.size();
    }

    /** The result has a copy of its row, so whoever keeps one port's samples does not keep whole sweeps. */
    @Override
    public PortSample get(int row) {
        return new PortSample(statuses.get(row), steps.only(row), 0);
    }

    Optional<PortSample> find(PortId id) {
        return Optional.ofNullable(rows.get(id)).filter(row -> row < size()).map(this::get);
    }

    /** Every port without a copy, for a reader that keeps none. */
    List<PortSample> views() {
        return IntStream.range(0, size())
                .mapToObj(row -> new PortSample(statuses.get(row), steps, row))
                .toList();
    }
}
