package io.ibmad.internal.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What tells one series of a metric from the others. One thread at a time may use it. */
public final class Labels {
    private final String[] namesAndValues;
    private byte @Nullable [] text;
    private @Nullable Map<String, String> map;

    /** Takes each name followed by its value. */
    public Labels(String... namesAndValues) {
        this.namesAndValues = namesAndValues;
    }

    public Map<String, String> asMap() {
        if (map == null) {
            Map<String, String> pairs = new LinkedHashMap<>();
            for (int i = 0; i < namesAndValues.length; i += 2) {
                pairs.put(namesAndValues[i], namesAndValues[i + 1]);
            }
            map = Collections.unmodifiableMap(pairs);
        }
        return map;
    }

    /** What stands between a series' name and its value in Prometheus's text, where an empty label is no label. */
    byte[] asText() {
        if (text == null) {
            StringBuilder pairs = new StringBuilder();
            for (int i = 0; i < namesAndValues.length; i += 2) {
                String value = namesAndValues[i + 1];
                if (!value.isEmpty()) {
                    pairs.append(pairs.isEmpty() ? '{' : ',')
                            .append(namesAndValues[i].replace('.', '_'))
                            .append("=\"")
                            .append(value.replace("\\", "\\\\")
                                    .replace("\"", "\\\"")
                                    .replace("\n", "\\n"))
                            .append('"');
                }
            }
            text = pairs.append(pairs.isEmpty() ? " " : "} ").toString().getBytes(UTF_8);
        }
        return text;
    }
}
