package io.ibmad.pma.detail;

/** Keeps the exported package from being empty. */
interface Placeholder {}
