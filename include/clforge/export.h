#ifndef CLFORGE_EXPORT_H
#define CLFORGE_EXPORT_H

/* Marks what libclforge exports. All else in it is hidden. */
#define CLFORGE_API __attribute__((visibility("default")))

#endif
