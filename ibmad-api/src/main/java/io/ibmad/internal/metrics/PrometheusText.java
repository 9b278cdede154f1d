package io.ibmad.internal.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Writes version 0.0.4 of Prometheus's text format. A large fabric has millions of lines, so none becomes a string. */
public final class PrometheusText implements SeriesSink {
    private static final int BUFFER = 1 << 16;
    private static final int LONGEST_NUMBER = 32;

    private final OutputStream out;
    private final byte[] buffer = new byte[BUFFER];
    private int length;
    private byte[] name = new byte[0];

    /** What introduces the current metric, until its first series is written. */
    private @Nullable String heading;

    public PrometheusText(OutputStream out) {
        this.out = out;
    }

    /** Begins a metric. Its heading is written only if it has a series. */
    public void begin(String metric, String description, boolean isCounter) {
        name = metric.getBytes(UTF_8);
        heading =
                "# HELP " + metric + " " + description + "\n# TYPE " + metric + (isCounter ? " counter\n" : " gauge\n");
    }

    @Override
    public void add(Labels labels, double value) {
        if (Double.isNaN(value)) {
            return;
        }
        if (heading != null) {
            append(heading.getBytes(UTF_8));
            heading = null;
        }
        append(name);
        append(labels.asText());
        if (length + LONGEST_NUMBER > BUFFER) {
            drain();
        }
        long whole = (long) value;
        if (value >= 0 && value < 0x1p63 && (double) whole == value) {
            appendDigits(whole);
        } else {
            append(Double.toString(value).getBytes(UTF_8));
        }
        buffer[length++] = '\n';
    }

    private void appendDigits(long number) {
        int end = length + 1;
        for (long rest = number / 10; rest != 0; rest /= 10) {
            end++;
        }
        long rest = number;
        for (int i = end - 1; i >= length; i--, rest /= 10) {
            buffer[i] = (byte) ('0' + rest % 10);
        }
        length = end;
    }

    private void append(byte[] bytes) {
        for (int done = 0; done < bytes.length; ) {
            if (length == BUFFER) {
                drain();
            }
            int part = Math.min(bytes.length - done, BUFFER - length);
            System.arraycopy(bytes, done, buffer, length, part);
            done += part;
            length += part;
        }
    }

    /** Writes what is buffered. Like {@link #add}, it reports a failure of the stream as {@link UncheckedIOException}. */
    public void drain() {
        try {
            out.write(buffer, 0, length);
            length = 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
