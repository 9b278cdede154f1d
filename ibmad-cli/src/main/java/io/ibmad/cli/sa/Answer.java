package io.ibmad.cli.sa;

import java.util.stream.Stream;

/** What a query found, in both forms. Each is rendered only as it is printed. */
record Answer(Object json, Stream<?> text) {}
