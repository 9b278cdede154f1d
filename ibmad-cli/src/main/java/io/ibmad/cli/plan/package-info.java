/** Reads and writes cabling plans. It is not in the library, since that needs only the JDK and CSV takes a parser. */
package io.ibmad.cli.plan;
