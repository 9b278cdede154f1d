/** A small program for each common job. Run one with {@code examples/run NAME [--sim] [ARG...]}. */
@NullMarked
package io.ibmad.examples;

import org.jspecify.annotations.NullMarked;
