/** The snapshot file, as docs/snapshots.md describes it. Every file that a release has written must still open. */
package io.ibmad.internal.snapshot.format;
