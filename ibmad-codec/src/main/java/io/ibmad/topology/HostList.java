package io.ibmad.topology;

import io.ibmad.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sets of hosts as Slurm writes them: {@code gpu[004-019,032],login1}. */
public final class HostList {
    /** The order that people expect: by the text before a name's last number, then by that number. */
    public static final Comparator<String> ORDER = HostList::compare;

    private static final int MAX_HOSTS = TopologyBuilder.MAX_NODES;
    private static final int MAX_NAME_LENGTH = 255;
    private static final int MAX_DIGITS = 18;

    /** Text without brackets, what is between two brackets, or what separates two names. */
    private static final Pattern PIECE =
            Pattern.compile("(?<text>[^\\[\\],\\s]++)|\\[(?<ranges>[^\\[\\]]*+)]|[,\\s]++");

    private static final Pattern RANGE = Pattern.compile("(\\d{1,18})(?:-(\\d{1,18}))?");

    private HostList() {}

    /**
     * Returns the hosts of a list in its order, each once. Commas or white space separate its parts.
     *
     * @throws IllegalArgumentException if it is no host list, or holds more hosts than a topology can have nodes
     */
    public static List<String> parse(String list) {
        List<String> hosts = new ArrayList<>();
        List<String> started = List.of("");
        Matcher piece = PIECE.matcher(list);
        for (int at = 0; at < list.length(); at = piece.end()) {
            if (!piece.region(at, list.length()).lookingAt()) {
                throw invalid(list, "its brackets do not pair up");
            }
            if (piece.group("text") != null) {
                started = extend(started, List.of(piece.group("text")), list);
            } else if (piece.group("ranges") != null) {
                started = extend(started, numbers(piece.group("ranges"), list), list);
            } else {
                hosts.addAll(started);
                started = List.of("");
            }
            checkCount((long) hosts.size() + started.size(), list);
        }
        hosts.addAll(started);
        return hosts.stream().filter(host -> !host.isEmpty()).distinct().toList();
    }

    /** Writes hosts as one list, in {@link #ORDER}. */
    public static String format(Collection<String> hosts) {
        Map<String, List<String>> numbersByPrefix = new LinkedHashMap<>();
        for (String host : hosts.stream().distinct().sorted(ORDER).toList()) {
            int start = numberStart(host);
            numbersByPrefix
                    .computeIfAbsent(host.substring(0, start), _ -> new ArrayList<>())
                    .add(host.substring(start));
        }
        StringJoiner list = new StringJoiner(",");
        numbersByPrefix.forEach((prefix, numbers) -> {
            if (numbers.remove("")) {
                list.add(prefix);
            }
            if (!numbers.isEmpty()) {
                list.add(prefix + (numbers.size() == 1 ? numbers.getFirst() : ranges(numbers)));
            }
        });
        return list.toString();
    }

    private static String ranges(List<String> numbers) {
        StringJoiner ranges = new StringJoiner(",", "[", "]");
        int next = 0;
        while (next < numbers.size()) {
            String first = numbers.get(next++);
            String last = first;
            while (next < numbers.size()
                    && numbers.get(next).equals(padded(Long.parseLong(last) + 1, first.length()))) {
                last = numbers.get(next++);
            }
            ranges.add(last.equals(first) ? first : first + "-" + last);
        }
        return ranges.toString();
    }

    private static List<String> numbers(String ranges, String list) {
        List<String> numbers = new ArrayList<>();
        for (String text : ranges.split(",", -1)) {
            Matcher range = RANGE.matcher(text.strip());
            if (!range.matches()) {
                throw invalid(list, "'" + Text.excerpt(text) + "' is no number or range");
            }
            long first = Long.parseLong(range.group(1));
            long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
            if (last < first) {
                throw invalid(list, "the range " + range.group() + " runs backwards");
            }
            checkCount(numbers.size() + last - first + 1, list);
            for (long number = first; number <= last; number++) {
                numbers.add(padded(number, range.group(1).length()));
            }
        }
        return numbers;
    }

    private static List<String> extend(List<String> starts, List<String> endings, String list) {
        checkCount((long) starts.size() * endings.size(), list);
        if (starts.getLast().length() + endings.getLast().length() > MAX_NAME_LENGTH) {
            throw invalid(list, "a name is longer than " + MAX_NAME_LENGTH + " characters");
        }
        return starts.stream()
                .flatMap(start -> endings.stream().map(start::concat))
                .toList();
    }

    private static void checkCount(long count, String list) {
        if (count > MAX_HOSTS) {
            throw invalid(list, "it has more than " + MAX_HOSTS + " hosts");
        }
    }

    private static IllegalArgumentException invalid(String list, String why) {
        return new IllegalArgumentException(
                "'" + Text.excerpt(list) + "' is no host list such as gpu[004-019]: " + why);
    }

    private static String padded(long number, int width) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }

    private static int compare(String a, String b) {
        int startOfA = numberStart(a);
        int startOfB = numberStart(b);
        int byPrefix = a.substring(0, startOfA).compareTo(b.substring(0, startOfB));
        if (byPrefix != 0) {
            return byPrefix;
        }
        return a.length() != b.length() ? Integer.compare(a.length(), b.length()) : a.compareTo(b);
    }

    /** Where the digits at the end of a name begin. */
    private static int numberStart(String name) {
        int start = name.length();
        while (start > 0
                && name.length() - start < MAX_DIGITS
                && name.charAt(start - 1) >= '0'
                && name.charAt(start - 1) <= '9') {
            start--;
        }
        return start;
    }
}
