/** What a saved fabric holds, how it is recorded, and the transport that answers from it. */
package io.ibmad.internal.snapshot;
