/** MADs in capture files. */
package io.ibmad.capture;
