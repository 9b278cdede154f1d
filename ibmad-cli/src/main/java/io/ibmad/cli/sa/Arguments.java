package io.ibmad.cli.sa;

import io.ibmad.attribute.Field;
import io.ibmad.sa.SaQuery;
import io.ibmad.sa.SaRecord;
import io.ibmad.text.Text;
import java.util.List;

/** The words after saquery's options and query name. */
record Arguments(List<String> words, NodeFinder nodes) {
    /** Refuses words that the query would ignore. */
    void atMost(int count) {
        if (words.size() > count) {
            throw new IllegalArgumentException("this query has no use for '" + Text.excerpt(words.get(count)) + "'");
        }
    }

    /** The one word that the query needs. */
    String only(String what) {
        atMost(1);
        if (words.isEmpty()) {
            throw new IllegalArgumentException("this query needs a " + what);
        }
        return words.getFirst();
    }

    /** Reads a word such as {@code 7/1/0} or {@code leaf1//3}, if it is given, into a LID and the fields after it. */
    <R extends SaRecord<R>> SaQuery<R> select(SaQuery<R> all, int index, List<Field<R>> fields) {
        if (index >= words.size()) {
            return all;
        }
        String word = words.get(index);
        // The name of a managed switch holds a slash.
        String[] parts = fields.size() == 1 ? new String[] {word} : word.split("/", -1);
        if (parts.length > fields.size()) {
            throw new IllegalArgumentException("'" + Text.excerpt(word) + "' has more parts than " + fields);
        }
        SaQuery<R> query = all;
        for (int i = 0; i < parts.length; i++) {
            Field<R> field = fields.get(i);
            if (!parts[i].isEmpty()) {
                query = i == 0 && field.isNumber()
                        ? query.where(field, nodes.lid(parts[i]))
                        : RecordFilters.where(query, field, parts[i]);
            }
        }
        return query;
    }
}
