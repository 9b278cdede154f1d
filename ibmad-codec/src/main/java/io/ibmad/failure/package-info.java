/** Everything that can go wrong, as one sealed family of unchecked exceptions, and as a value for bulk calls. */
package io.ibmad.failure;
