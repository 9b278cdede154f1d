package io.ibmad.cli.json;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A thing that has the same members in every command, so that the output of one can be joined with another's. */
public sealed interface Shape permits NodeRef, PortRef, LinkRef, Count {
    /** The members in their order, in a new map. */
    Map<String, @Nullable Object> members();

    /** The members, followed by what one command has to say about the thing. */
    default Map<String, @Nullable Object> with(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> members = members();
        members.putAll(Json.object(namesAndValues));
        return members;
    }
}
