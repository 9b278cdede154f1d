/** The management keys, and the files in which a subnet manager keeps them. */
package io.ibmad.internal.keys;
