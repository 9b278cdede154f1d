package io.ibmad.internal.umad;

import java.util.Comparator;
import java.util.regex.Pattern;

/** Orders names as people count: {@code mlx5_2} before {@code mlx5_10}. */
public final class NaturalOrder implements Comparator<String> {
    private static final Pattern NUMBER = Pattern.compile("[0-9]+");

    /** The order has no settings. */
    public NaturalOrder() {}

    @Override
    public int compare(String left, String right) {
        return key(left).compareTo(key(right));
    }

    /** Pads each number to one width. */
    private static String key(String name) {
        return NUMBER.matcher(name)
                .replaceAll(number -> "0".repeat(Math.max(0, 20 - number.group().length())) + "$0");
    }
}
