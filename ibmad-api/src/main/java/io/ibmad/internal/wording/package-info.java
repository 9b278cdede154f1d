/** How findings name ports and amounts. */
package io.ibmad.internal.wording;
