/** Numbers and remote text, read and written by the conventions of the InfiniBand tools. */
package io.ibmad.text;
