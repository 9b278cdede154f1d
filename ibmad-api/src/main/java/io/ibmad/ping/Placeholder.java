package io.ibmad.ping;

/** Keeps the exported package from being empty. */
interface Placeholder {}
