/** Reads text as people save it, and replaces files whole. */
package io.ibmad.file;
