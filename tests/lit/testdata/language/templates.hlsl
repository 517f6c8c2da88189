// RUN: run-compute %s
// OUT: 120 6 10 1 2 3 4 8 42 7 120 5 1 2

RWStructuredBuffer<int> Out : register(u0);

template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };

template <typename T, int N> T total(vector<T, N> v) {
  T sum = 0;
  for (int i = 0; i < N; ++i) sum += v[i];
  return sum;
}

template <typename T, int N> T total(T values[N]) {
  T sum = 0;
  for (int i = 0; i < N; ++i) sum += values[i];
  return sum;
}

template <typename T> struct Rank { static const int value = 1; };
template <typename T, int N> struct Rank<vector<T, N> > { static const int value = 2; };
template <typename T> struct Rank<vector<T, 4> > { static const int value = 3; };

template <bool B, typename T> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { using type = T; };
template <typename T> typename EnableIf<sizeof(T) == 4, int>::type bytes(T) { return 4; }
template <typename T> typename EnableIf<sizeof(T) == 8, int>::type bytes(T) { return 8; }

template <typename T = int> struct Box {
  T held;
  T get();
  template <typename U> U as() { return (U)held; }
  // Never called, so never checked.
  void broken() { held.missing(); }
};
template <typename T> T Box<T>::get() { return held; }

template <uint Bits> struct Fixed {
  uint raw;
  template <uint Other> Fixed<Bits + Other> operator*(Fixed<Other> rhs) {
    Fixed<Bits + Other> product = {raw * rhs.raw};
    return product;
  }
  uint bits() { return Bits; }
};

template <typename T> int which() { return 1; }
template <> int which<float>() { return 2; }

[numthreads(1, 1, 1)]
void main() {
  int values[4] = {1, 2, 3, 4};
  Out[0] = Factorial<5>::value;
  Out[1] = total(int3(1, 2, 3));
  Out[2] = total(values);
  Out[3] = Rank<float>::value;
  Out[4] = Rank<int2>::value;
  Out[5] = Rank<int4>::value;
  Out[6] = bytes(1.0f);
  Out[7] = bytes(int2(0, 0));
  Box<> whole = {42};
  Box<float> real = {7.5};
  Out[8] = whole.get();
  Out[9] = real.as<int>();
  Fixed<2> a = {6};
  Fixed<3> b = {20};
  Out[10] = (a * b).raw;
  Out[11] = (a * b).bits();
  Out[12] = which<int>();
  Out[13] = which<float>();
}
