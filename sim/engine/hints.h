/* gcc reads this before each of the engine's hottest modules (see setup.py). */
#include <Python.h>
#include "CPy.h"

/* Code that leads to one of these is kept small and out of the way, so that inlining is spent on
   the rules. A name that mypyc no longer has stops the build. */
#define RARELY_CALLED(name) extern __typeof__(name) name __attribute__((cold));

/* Errors, and freeing: the objects of a fight outlive it. */
RARELY_CALLED(CPy_AddTraceback)
RARELY_CALLED(CPy_DecRef)
RARELY_CALLED(_Py_Dealloc)

/* The wrappers through which Python calls a function. */
RARELY_CALLED(CPyArg_ParseStackAndKeywords)
RARELY_CALLED(CPyArg_ParseStackAndKeywordsNoArgs)
RARELY_CALLED(CPyArg_ParseStackAndKeywordsOneArg)
RARELY_CALLED(CPyArg_ParseStackAndKeywordsSimple)
RARELY_CALLED(CPyArg_ParseTupleAndKeywords)

/* Importing a module. */
RARELY_CALLED(CPyImport_ImportFromMany)
RARELY_CALLED(CPyType_FromTemplate)
RARELY_CALLED(PyImport_Import)

/* All that is declared from here on is the engine's own, and is reached with no lookup. */
#pragma GCC visibility push(hidden)
