/** Reads text as people save it. */
package io.ibmad.file;
