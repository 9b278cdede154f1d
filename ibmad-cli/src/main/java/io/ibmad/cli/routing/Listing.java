package io.ibmad.cli.routing;

import java.io.PrintWriter;

/** One switch's table, ready to show. */
interface Listing {
    /** Prints what the C tools print. */
    void print(PrintWriter out);

    Object json();
}
