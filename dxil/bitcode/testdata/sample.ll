target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%struct.Mixed = type <{ [2 x half], i64, double, %opaque* }>
%opaque = type opaque

@shared = external addrspace(3) global [4 x i32], align 4
@"\01?table" = internal unnamed_addr constant [3 x float] [float 5.000000e-01, float 0x3FB99999A0000000, float -2.000000e+00]
@mixed = internal global %struct.Mixed <{ [2 x half] [half 0xH3C00, half undef], i64 -9223372036854775808, double 0xFFF0000000000000, %opaque* null }>

; Function Attrs: nounwind
define float @f(i32 align 4 dereferenceable(8) zeroext %n, <2 x float>) #0 {
  %2 = alloca [3 x float], align 4
  switch i32 %n, label %15 [
    i32 7, label %done
  ]

; <label>:3                                       ; preds = %15
  %4 = add nsw i32 %"old value", %"old value"
  %5 = getelementptr inbounds [3 x float], [3 x float]* %2, i32 0, i32 %4, !dbg !2 ; line:3 col:9
  %6 = sitofp i32 %4 to float, !dbg !2 ; line:3 col:9
  store float %6, float* %5, align 4, !dbg !2 ; line:3 col:9
  %7 = load float, float* %5, align 4
  %8 = extractelement <2 x float> %0, i32 1
  %9 = fmul fast float %7, %8
  %10 = insertelement <2 x float> %0, float %9, i32 0
  %11 = shufflevector <2 x float> %10, <2 x float> undef, <2 x i32> zeroinitializer
  %12 = call float @f(i32 %4, <2 x float> %11), !dx.precise !6
  call void @llvm.dbg.value(metadata float %12, metadata !7)
  %13 = fcmp fast ult float %9, %12
  %14 = select i1 %13, float %9, float %12
  br label %done, !custom !8

; <label>:15                                      ; preds = %1
  store float 1.000000e+00, float addrspace(3)* bitcast (i32 addrspace(3)* getelementptr inbounds ([4 x i32], [4 x i32] addrspace(3)* @shared, i32 0, i32 2) to float addrspace(3)*), align 4
  %16 = lshr exact i32 %n, 1
  %"old value" = atomicrmw umax i32 addrspace(3)* getelementptr inbounds ([4 x i32], [4 x i32] addrspace(3)* @shared, i32 0, i32 2), i32 %16 seq_cst
  fence seq_cst
  %17 = cmpxchg i32 addrspace(3)* getelementptr inbounds ([4 x i32], [4 x i32] addrspace(3)* @shared, i32 0, i32 2), i32 %"old value", i32 -1 seq_cst seq_cst
  %18 = insertvalue { i32, i1 } %17, i32 %"old value", 0
  %19 = extractvalue { i32, i1 } %18, 1
  br i1 %19, label %3, label %20

; <label>:20                                      ; preds = %15
  unreachable

done:                                             ; preds = %3, %1
  %21 = phi float [ 0.000000e+00, %1 ], [ %14, %3 ]
  ret float %21
}

; Function Attrs: readnone
declare void @llvm.dbg.value(metadata, metadata) #1

attributes #0 = { nounwind "k"="v" "flag" }
attributes #1 = { readnone }

!dx.entry = !{!0}
!dx.source.contents = !{!1}

!0 = !{float (i32, <2 x float>)* @f, i1 true}
!1 = !{!"the source"}
!2 = !DILocation(line: 3, column: 9, scope: !3, inlinedAt: !5)
!3 = !DILexicalBlockFile(scope: !4, file: !4, discriminator: 1)
!4 = !DIFile(filename: "a.hlsl", directory: "")
!5 = !DILocation(line: 1, column: 2, scope: !3)
!6 = !{i32 1}
!7 = !DIExpression(1, 2)
!8 = distinct !{!8, !"text", null}
