package io.ibmad.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The shapes of the picture, which the template turns into SVG. A style is a list of CSS classes. */
final class Drawing {
    static final int WIDTH = 1200;

    /** The width of an average letter in a name, which has many digits, and in a sentence. */
    static final int LETTER = 7;

    private static final int NARROW_LETTER = 6;

    private static final int BADGE = 24;

    final List<Line> cables = new ArrayList<>();
    final List<Box> boxes = new ArrayList<>();
    final List<Line> faults = new ArrayList<>();
    final List<Label> labels = new ArrayList<>();
    final List<Badge> badges = new ArrayList<>();
    int height;

    /** How many findings have a place in the fabric, but found no room in the picture. */
    long leftOut;

    private final Set<Integer> numbered = new HashSet<>();

    record Point(int x, int y) {
        Point plus(int right, int down) {
            return new Point(x + right, y + down);
        }

        @Override
        public String toString() {
            return x + " " + y;
        }
    }

    record Rect(int x, int y, int width, int height) {
        static Rect below(Point top, int width, int height) {
            return new Rect(top.x - width / 2, top.y, width, height);
        }

        Point top() {
            return new Point(x + width / 2, y);
        }

        Point centre() {
            return top().plus(0, height / 2);
        }

        Point bottom() {
            return top().plus(0, height);
        }
    }

    record Line(String style, String path, String title) {}

    record Box(String style, Rect at, String title) {}

    record Label(String style, Point at, String text) {
        private boolean isUnder(Point badge) {
            return Math.abs(badge.x - at.x) < (text.length() * NARROW_LETTER + BADGE) / 2
                    && Math.abs(badge.y - at.y) < BADGE * 2 / 3;
        }
    }

    record Badge(Mark mark, Point at) {}

    void box(String style, Rect at, String title) {
        boxes.add(new Box(style, at, title));
        height = Math.max(height, at.bottom().y + BADGE / 2 + 2);
    }

    /** Writes a name around a point. One that is too wide loses its start, which tends to be the same in all. */
    void name(String style, Point at, String name, int width) {
        int most = width / LETTER;
        labels.add(new Label(style, at, name.length() <= most ? name : "…" + name.substring(name.length() - most + 1)));
    }

    /** Writes words around a point, and leaves out their end if they are too wide. */
    void words(String style, Point at, String words, int width) {
        int most = width / NARROW_LETTER;
        labels.add(new Label(style, at, words.length() <= most ? words : words.substring(0, most - 1) + "…"));
    }

    /** Puts a finding's number at the first of these points where it covers no other number, and if it can no text. */
    void badge(Mark mark, List<Point> choices) {
        List<Point> free = choices.stream().filter(this::isFree).toList();
        if (!free.isEmpty()) {
            Point at = free.stream()
                    .filter(point -> labels.stream().noneMatch(label -> label.isUnder(point)))
                    .findFirst()
                    .orElse(free.getFirst());
            // Half of a number would mislead.
            labels.removeIf(label -> label.style.equals("dim") && label.isUnder(at));
            badges.add(new Badge(mark, at));
            numbered.add(mark.number());
        }
    }

    boolean hasBadge(Mark mark) {
        return numbered.contains(mark.number());
    }

    private boolean isFree(Point at) {
        return badges.stream().noneMatch(other -> Math.hypot(other.at.x - at.x, other.at.y - at.y) < BADGE - 2);
    }
}
