/** The state, width and speed of a link. Codes newer than this library are kept, and print as numbers. */
package io.ibmad.link;
