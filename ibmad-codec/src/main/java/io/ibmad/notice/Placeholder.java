package io.ibmad.notice;

/** Keeps the exported package from being empty. */
interface Placeholder {}
