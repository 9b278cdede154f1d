/** Makes text from remote nodes safe to show. */
package io.ibmad.text;
