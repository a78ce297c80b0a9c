#pragma once

/// Shoots at where a runner was drawn between two ticks. Returns the victim's network id, or -1.
int ResolveShot(bool rewind);
