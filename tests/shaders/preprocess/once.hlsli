#pragma once
static const uint from_once = 3;
