/** How the readers of text open a file and cut it into lines. */
package io.ibmad.internal.text;
