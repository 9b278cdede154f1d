/** MADs as plain bytes: sending the user's own, and recording all to a capture. */
package io.ibmad.internal.raw;
